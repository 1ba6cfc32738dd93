#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bpmn/schedule/zone.h"
#include "bpmn/value/time.h"

/// When timers fall due. Times without an offset, cron fields, and durations that name days or larger units go by the
/// wall clock of the zone. Every function throws Fault::Execution, quoting the text, if it cannot be read.
namespace sluice::bpmn {

/// `from` plus an ISO 8601 duration, by the calendar.
[[nodiscard]] Time add_duration(Time from, std::string_view duration, const Zone& zone = {});

/// A `timeDate` or a task's due date: an ISO 8601 date, or a duration from `now`.
[[nodiscard]] Time resolve_date(std::string_view text, Time now, const Zone& zone = {});

/// One firing of a cycle. `repeat` is what Flowable keeps in REPEAT_: all that is needed to find the next firing.
struct Firing {
    Time due;
    std::string repeat;
};

/// The first firing of an ISO 8601 repeating interval or a Quartz cron expression; empty if it never fires.
[[nodiscard]] std::optional<Firing> first_firing(std::string_view cycle, Time now, const Zone& zone = {});

/// The firing after `last`, which has just run at `now`; empty if that was the final one.
/// It is the first slot later than `now`: missed slots are skipped, and a firing that was run early is due again.
[[nodiscard]] std::optional<Firing> next_firing(const Firing& last, Time now, const Zone& zone = {});

/// A `failedJobRetryTimeCycle`: the number of attempts in all, and when the next one is due after a failure at `now`.
struct RetryCycle {
    int attempts;
    Time next;
};
[[nodiscard]] RetryCycle retry_cycle(std::string_view cycle, Time now);

}  // namespace sluice::bpmn
