#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace sluice::bpmn {

/// How much of an instance its history keeps. The numbers are stored, and the history views compare them.
enum class HistoryLevel { None = 0, Instance = 1, Task = 2, Activity = 3, Audit = 4, Full = 5 };

[[nodiscard]] inline std::optional<HistoryLevel> find_history_level(std::string_view name) {
    constexpr std::array<std::string_view, 6> names{"none", "instance", "task", "activity", "audit", "full"};
    const auto* found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) return std::nullopt;
    return static_cast<HistoryLevel>(found - names.begin());
}

[[nodiscard]] constexpr bool keeps_instances(HistoryLevel level) { return level >= HistoryLevel::Instance; }
/// Activities and the last value of each variable.
[[nodiscard]] constexpr bool keeps_activities(HistoryLevel level) { return level >= HistoryLevel::Activity; }
[[nodiscard]] constexpr bool keeps_links(HistoryLevel level) { return level >= HistoryLevel::Audit; }
[[nodiscard]] constexpr bool keeps_tasks(HistoryLevel level) {
    return level == HistoryLevel::Task || level >= HistoryLevel::Audit;
}

}  // namespace sluice::bpmn
