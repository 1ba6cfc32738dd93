#include "bpmn/load/problems.h"

#include <algorithm>
#include <tuple>

namespace sluice::bpmn {

void Problems::list(Finding problem) {
    problem.file = files_.back();
    listed_.emplace_back(files_.size(), std::move(problem));
}

void Problems::raise_if_any() {
    if (listed_.empty()) return;
    std::stable_sort(listed_.begin(), listed_.end(), [](const auto& left, const auto& right) {
        return std::tie(left.first, left.second.line) < std::tie(right.first, right.second.line);
    });
    std::vector<Finding> problems;
    problems.reserve(listed_.size());
    for (const auto& entry : listed_) problems.push_back(entry.second);
    throw InvalidModel(std::move(problems), count_ - listed_.size());
}

}  // namespace sluice::bpmn
