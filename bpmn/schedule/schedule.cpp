#include "bpmn/schedule/schedule.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "bpmn/error.h"
#include "bpmn/schedule/cron.h"
#include "bpmn/schedule/period.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

Period read_period(std::string_view text) {
    if (const std::optional<Period> period = Period::parse(text)) return *period;
    fail(Fault::Execution, "expected an ISO 8601 duration such as PT5M, but found {}", quote(text));
}

/// A timer's date may also stop after the year or the month.
Time read_date(std::string_view text, const Zone& zone) {
    const char* missing = text.size() == 4 ? "-01-01" : text.size() == 7 ? "-01" : "";
    if (const std::optional<Time> time = parse_time(std::string(text) + missing)) {
        constexpr std::size_t date_length = 10;
        return text.find_first_of("Z+-", date_length) == std::string_view::npos ? zone.from_wall(*time) : *time;
    }
    fail(Fault::Execution, "expected an ISO 8601 date such as 2030-05-06T04:30:00Z, but found {}", quote(text));
}

/// `R[n]/period`, `R[n]/start/period`, `R[n]/period/end` or `R[n]/start/end`.
struct Interval {
    std::optional<int> count;  ///< The firings that are left; empty for no limit.
    std::optional<Time> start;
    Period period;
    std::optional<Time> end;
    std::string span;  ///< The text after the first slash.

    [[nodiscard]] std::string text() const { return fmt::format("R{}/{}", count ? std::to_string(*count) : "", span); }
};

std::optional<int> read_count(std::string_view digits) {
    if (digits.empty()) return std::nullopt;
    int count = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (error != std::errc() || stop != digits.data() + digits.size() || count < 0) {
        fail(Fault::Execution, "expected a number of repetitions after R, but found {}", quote(digits));
    }
    // Flowable fires R0 once.
    return std::max(count, 1);
}

/// With no start in the text, the interval starts `now`.
Interval read_interval(std::string_view cycle, Time now, const Zone& zone) {
    const std::vector<std::string> parts = split(cycle, '/');
    if (parts.size() != 2 && parts.size() != 3) {
        fail(Fault::Execution, "expected R[n]/period, R[n]/start/period, R[n]/period/end or R[n]/start/end");
    }
    Interval interval;
    interval.count = read_count(std::string_view(parts[0]).substr(1));
    interval.span = (parts.size() == 2 ? format_time(now) : parts[1]) + "/" + parts.back();
    if (parts.size() == 2) {
        interval.start = now;
        interval.period = read_period(parts[1]);
    } else if (parts[1].starts_with('P')) {
        interval.period = read_period(parts[1]);
        interval.end = read_date(parts[2], zone);
    } else if (parts[2].starts_with('P')) {
        interval.start = read_date(parts[1], zone);
        interval.period = read_period(parts[2]);
    } else {
        // Flowable takes the gap as the period, yet drops any firing after the end.
        interval.start = read_date(parts[1], zone);
        interval.end = read_date(parts[2], zone);
        interval.period.rest = *interval.end - *interval.start;
    }
    if (interval.period.rest < Duration::zero()) fail(Fault::Execution, "the end is before the start");
    if (interval.period.is_zero() && !interval.count) {
        fail(Fault::Execution, "a cycle with no limit needs a period longer than zero");
    }
    return interval;
}

/// A moment at which an interval may fire, and how many periods it lies after the start.
struct Slot {
    std::optional<Time> time;
    std::int64_t index = 0;
};

/// For a period that is not zero, on a clock that never changes its offset.
Slot slot_after(Time start, const Period& period, Time now) {
    Slot slot{start};
    if (period.months == 0 && start <= now) {
        slot.index = (now - start) / period.rest + 1;
        slot.time = Period{0, slot.index * period.rest}.after(start);
    }
    // Months differ in length, and Flowable adds each period to the slot before. That is at most 12 steps a year.
    for (; slot.time && *slot.time <= now; ++slot.index) slot.time = period.after(*slot.time);
    return slot;
}

/// The first moment later than `now` among the wall-clock times that `next` gives, each from the one before.
template <typename Next>
std::optional<Time> next_on_wall(const Zone& zone, Time now, Next next) {
    for (std::optional<Time> wall = next(zone.to_wall(now)); wall; wall = next(*wall)) {
        if (const Time time = zone.from_wall(*wall); time > now) return time;
    }
    return std::nullopt;
}

/// A period of hours, minutes and seconds is elapsed time in every zone.
Zone clock_for(const Period& period, const Zone& zone) { return period.by_calendar ? zone : Zone(); }

Slot first_slot_after(const Interval& interval, Time now, const Zone& zone) {
    const Time start = interval.start.value_or(now);
    Slot slot{std::max(start, now)};
    if (start <= now && !interval.period.is_zero()) {
        const Zone clock = clock_for(interval.period, zone);
        slot.time = next_on_wall(clock, now, [&](Time wall) {
            slot = slot_after(clock.to_wall(start), interval.period, wall);
            return slot.time;
        });
    }
    if (slot.time && interval.end && *slot.time > *interval.end) slot.time.reset();
    return slot;
}

std::optional<Time> first_match_after(const Cron& cron, Time now, const Zone& zone) {
    const std::optional<Time> first = next_on_wall(zone, now, [&](Time wall) { return cron.after(wall); });
    if (!first || !cron.runs_every_hour()) return first;
    // What runs in every hour also runs in the one that is repeated when the clocks go back.
    const Duration offset = zone.offset_at(*first);
    const std::optional<Time> wall = cron.after(now + offset);
    return wall && zone.offset_at(*wall - offset) == offset ? std::min(*first, *wall - offset) : first;
}

std::optional<Firing> firing_at(std::optional<Time> due, std::string repeat) {
    if (!due) return std::nullopt;
    return Firing{*due, std::move(repeat)};
}

/// Runs `read` on the trimmed cycle, and adds the cycle to any complaint about a part of it.
template <typename Read>
auto with_cycle(std::string_view cycle, Read read) {
    try {
        return read(trim(cycle));
    } catch (const Error& error) {
        fail(Fault::Execution, "Cannot read the cycle {}: {}", quote(cycle), error.what());
    }
}

}  // namespace

Time add_duration(Time from, std::string_view duration, const Zone& zone) {
    const Period period = read_period(trim(duration));
    const Zone clock = clock_for(period, zone);
    if (const std::optional<Time> wall = period.after(clock.to_wall(from))) return clock.from_wall(*wall);
    fail(Fault::Execution, "the duration {} ends after the year 9999", quote(duration));
}

Time resolve_date(std::string_view text, Time now, const Zone& zone) {
    text = trim(text);
    return text.starts_with('P') ? add_duration(now, text, zone) : read_date(text, zone);
}

std::optional<Firing> first_firing(std::string_view cycle, Time now, const Zone& zone) {
    return with_cycle(cycle, [&](std::string_view text) {
        if (!text.starts_with('R')) return firing_at(first_match_after(Cron(text), now, zone), std::string(text));
        const Interval interval = read_interval(text, now, zone);
        const Slot slot = first_slot_after(interval, now, zone);
        // As in Flowable, a bounded interval whose slots are long past still fires, and begins at once.
        const bool overdue = interval.count && slot.index - 1 > *interval.count;
        return firing_at(overdue ? now : slot.time, interval.text());
    });
}

std::optional<Firing> next_firing(const Firing& last, Time now, const Zone& zone) {
    return with_cycle(last.repeat, [&](std::string_view text) -> std::optional<Firing> {
        if (!text.starts_with('R')) return firing_at(first_match_after(Cron(text), now, zone), std::string(text));
        Interval interval = read_interval(text, now, zone);
        if (interval.count && --*interval.count == 0) return std::nullopt;
        return firing_at(first_slot_after(interval, now, zone).time, interval.text());
    });
}

RetryCycle retry_cycle(std::string_view cycle, Time now) {
    return with_cycle(cycle, [now](std::string_view text) {
        if (!text.starts_with('R')) return RetryCycle{1, add_duration(now, text)};
        const Interval interval = read_interval(text, now, {});
        const std::optional<Time> next = first_slot_after(interval, now, {}).time;
        if (!next) return RetryCycle{1, now};
        return RetryCycle{interval.count.value_or(std::numeric_limits<int>::max()), *next};
    });
}

}  // namespace sluice::bpmn
