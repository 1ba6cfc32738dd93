#pragma once

#include <string>

#include "bpmn/model/history_level.h"

/// SQL conditions on the `history_level_` of a running row, for whether history shows it.
namespace sluice::runtime::store {

[[nodiscard]] inline std::string level_at_least(bpmn::HistoryLevel level) {
    return "history_level_ >= " + std::to_string(static_cast<int>(level));
}

[[nodiscard]] inline std::string variable_is_kept() { return level_at_least(bpmn::HistoryLevel::Activity); }
[[nodiscard]] inline std::string link_is_kept() { return level_at_least(bpmn::HistoryLevel::Audit); }

}  // namespace sluice::runtime::store
