#pragma once

#include <array>
#include <chrono>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "bpmn/schedule/zone.h"

namespace sluice::bpmn {

/// When people work. One with no hours counts all time. Every function throws Fault::Execution if its result lies
/// more than a hundred years ahead.
struct Calendar {
    Zone zone;
    /// The spans of a working day, from midnight on the zone's wall clock. In order, and not overlapping.
    std::vector<std::pair<Duration, Duration>> hours;
    /// From Sunday.
    std::array<bool, 7> weekdays{};
    /// Days off, and days that are worked whatever their weekday.
    std::set<std::chrono::sys_days> holidays, make_up_days;

    /// The moment by which that much working time has passed.
    [[nodiscard]] Time after(Time from, Duration work) const;
    /// The same for an ISO 8601 duration, in which a day is a working day and a week is a week's working days.
    [[nodiscard]] Time after(Time from, std::string_view duration) const;
    /// Zero if `to` is not later.
    [[nodiscard]] Duration between(Time from, Time to) const;

private:
    /// Gives `take` each working span from that moment on, until it returns false.
    template <typename Take>
    void walk(Time from, Take take) const;
};

}  // namespace sluice::bpmn
