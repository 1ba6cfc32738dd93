#include "bpmn/load/problems.h"

#include <algorithm>
#include <tuple>

#include "bpmn/error.h"
#include "bpmn/load/limits.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Messages quote the model, which may hold anything.
constexpr std::size_t max_message_length = 1'000;

}  // namespace

std::string Problems::describe(const Element& at) {
    const Element* owner = &at;
    while (owner->parent && owner->parent->parent && !is_container(*owner->parent)) owner = owner->parent;
    // These stand beside the nodes of a sub-process, but are part of it.
    const bool is_part = is_one_of(owner->name, {"extensionElements", "multiInstanceLoopCharacteristics",
                                                 "dataInputAssociation", "dataOutputAssociation"});
    if (is_part && owner->parent) owner = owner->parent;
    if (!owner->has("id")) return owner->name;
    return fmt::format("{} '{}'", owner->name, abbreviate(owner->get("id"), max_name_length));
}

void Problems::list(int line, std::string_view message) {
    std::string text = abbreviate(message, max_message_length);
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    listed_.push_back({files_.size() - 1, line, std::move(text)});
}

void Problems::raise_if_any() {
    if (listed_.empty()) return;
    std::stable_sort(listed_.begin(), listed_.end(), [](const Problem& left, const Problem& right) {
        return std::tie(left.file, left.line) < std::tie(right.file, right.line);
    });
    std::string report;
    for (const Problem& problem : listed_) {
        if (!report.empty()) report += '\n';
        report += fmt::format("{}, line {}: {}", files_[problem.file], problem.line, problem.message);
    }
    if (count_ > listed_.size()) report += fmt::format("\nand {} more", count_ - listed_.size());
    throw Error(Fault::Invalid, report);
}

}  // namespace sluice::bpmn
