#include "bpmn/load/finding.h"

#include <algorithm>

#include "bpmn/load/limits.h"
#include "bpmn/load/outline.h"
#include "bpmn/model/process.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Messages quote the model, which may hold anything.
constexpr std::size_t max_message_length = 1'000;

Finding finding_of(int line, std::string tag, std::string_view id, std::string_view message) {
    return {{}, line, std::move(tag), abbreviate(id, max_name_length), abbreviate(message, max_message_length)};
}

std::string report_of(const std::vector<Finding>& problems, std::size_t unlisted) {
    std::string report;
    for (const Finding& problem : problems) report += (report.empty() ? "" : "\n") + problem.to_string();
    return unlisted > 0 ? fmt::format("{}\nand {} more", report, unlisted) : report;
}

}  // namespace

std::string Finding::to_string() const {
    std::string text = file;
    if (line > 0) text += fmt::format("{}line {}", file.empty() ? "" : ", ", line);
    if (!tag.empty()) text += (text.empty() ? "" : ": ") + (id.empty() ? tag : fmt::format("{} '{}'", tag, id));
    text += (text.empty() ? "" : ": ") + message;
    std::replace_if(
        text.begin(), text.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

Finding finding_at(const Element& at, std::string_view message) {
    const Element& owner = owner_of(at);
    return finding_of(at.line, owner.name, owner.get("id"), message);
}

Finding finding_at(const Node& at, std::string_view message) {
    return finding_of(at.line, at.type, at.chain ? at.chain->id : at.id, message);
}

InvalidModel::InvalidModel(std::vector<Finding> listed, std::size_t further)
    : Error(Fault::Invalid, report_of(listed, further)), problems(std::move(listed)), unlisted(further) {}

}  // namespace sluice::bpmn
