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
Time read_date(std::string_view text) {
    const char* missing = text.size() == 4 ? "-01-01" : text.size() == 7 ? "-01" : "";
    if (const std::optional<Time> time = parse_time(std::string(text) + missing)) return *time;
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
Interval read_interval(std::string_view cycle, Time now) {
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
        interval.end = read_date(parts[2]);
    } else if (parts[2].starts_with('P')) {
        interval.start = read_date(parts[1]);
        interval.period = read_period(parts[2]);
    } else {
        // Flowable takes the gap as the period, yet drops any firing after the end.
        interval.start = read_date(parts[1]);
        interval.end = read_date(parts[2]);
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

Slot first_slot_after(const Interval& interval, Time now) {
    const Period& period = interval.period;
    const Time start = interval.start.value_or(now);
    Slot slot{start};
    if (start > now || period.is_zero()) {
        slot.time = std::max(start, now);
    } else if (period.months == 0) {
        slot.index = (now - start) / period.rest + 1;
        slot.time = Period{0, slot.index * period.rest}.after(start);
    } else {
        // Months differ in length, and Flowable adds each period to the slot before. That is at most 12 steps a year.
        for (; slot.time && *slot.time <= now; ++slot.index) slot.time = period.after(*slot.time);
    }
    if (slot.time && interval.end && *slot.time > *interval.end) slot.time.reset();
    return slot;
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

Time add_duration(Time from, std::string_view duration) {
    if (const std::optional<Time> time = read_period(trim(duration)).after(from)) return *time;
    fail(Fault::Execution, "the duration {} ends after the year 9999", quote(duration));
}

Time resolve_date(std::string_view text, Time now) {
    text = trim(text);
    return text.starts_with('P') ? add_duration(now, text) : read_date(text);
}

std::optional<Firing> first_firing(std::string_view cycle, Time now) {
    return with_cycle(cycle, [now](std::string_view text) {
        if (!text.starts_with('R')) return firing_at(Cron(text).after(now), std::string(text));
        const Interval interval = read_interval(text, now);
        const Slot slot = first_slot_after(interval, now);
        // As in Flowable, a bounded interval whose slots are long past still fires, and begins at once.
        const bool overdue = interval.count && slot.index - 1 > *interval.count;
        return firing_at(overdue ? now : slot.time, interval.text());
    });
}

std::optional<Firing> next_firing(const Firing& last, Time now) {
    return with_cycle(last.repeat, [now](std::string_view text) -> std::optional<Firing> {
        if (!text.starts_with('R')) return firing_at(Cron(text).after(now), std::string(text));
        Interval interval = read_interval(text, now);
        if (interval.count && --*interval.count == 0) return std::nullopt;
        return firing_at(first_slot_after(interval, now).time, interval.text());
    });
}

RetryCycle retry_cycle(std::string_view cycle, Time now) {
    return with_cycle(cycle, [now](std::string_view text) {
        if (!text.starts_with('R')) return RetryCycle{1, add_duration(now, text)};
        const Interval interval = read_interval(text, now);
        const std::optional<Time> next = first_slot_after(interval, now).time;
        if (!next) return RetryCycle{1, now};
        return RetryCycle{interval.count.value_or(std::numeric_limits<int>::max()), *next};
    });
}

}  // namespace sluice::bpmn
