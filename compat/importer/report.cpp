#include "compat/importer/report.h"

namespace sluice::importer {
namespace {

constexpr std::size_t most_texts = 1000;
constexpr std::size_t most_examples = 3;

}  // namespace

void Remarks::add(const std::string& text, std::string_view subject_id, std::int64_t count) {
    const bool has_room = by_text_.size() < most_texts || by_text_.contains(text);
    Subjects& subjects = by_text_[has_room ? text : "Others, which are too many to list"];
    subjects.count += count;
    if (!subject_id.empty() && subjects.examples.size() < most_examples) subjects.examples.emplace_back(subject_id);
}

std::int64_t Remarks::total() const {
    std::int64_t sum = 0;
    for (const auto& [text, subjects] : by_text_) sum += subjects.count;
    return sum;
}

std::int64_t Tally::expected() const {
    std::int64_t rows = source;
    for (const auto& [reason, more] : differences) rows += more;
    return rows;
}

void Report::differ(std::string_view table, std::int64_t rows, std::string_view reason) {
    if (rows != 0) tables[std::string(table)].differences[reason] += rows;
}

}  // namespace sluice::importer
