#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace sluice {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

/// Reads an ISO 8601 date or instant: `2030-05-06`, optionally with `THH`, `:mm`, `:ss`, a fraction of any length, and
/// `Z`, `+08`, `+0800` or `+08:00`. No offset means UTC. Empty if the text is no such date, or names no real day.
[[nodiscard]] std::optional<Time> parse_time(std::string_view text);

/// `2030-05-06T04:30:00.000Z`.
[[nodiscard]] std::string format_time(Time time);

/// As `format_time`, but with no fraction when the milliseconds are zero.
[[nodiscard]] std::string format_time_briefly(Time time);

}  // namespace sluice
