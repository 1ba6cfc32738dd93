#include "bpmn/schedule/calendar.h"

#include <algorithm>

#include "bpmn/error.h"
#include "bpmn/schedule/period.h"
#include "bpmn/schedule/schedule.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {

using std::chrono::days;

template <typename Take>
void Calendar::walk(Time from, Take take) const {
    constexpr days horizon{36'600};
    const std::chrono::sys_days first = std::chrono::floor<days>(zone.to_wall(from));
    for (std::chrono::sys_days day = first; day < first + horizon; ++day) {
        const bool usual = weekdays.at(std::chrono::weekday(day).c_encoding()) && !holidays.contains(day);
        if (!usual && !make_up_days.contains(day)) continue;
        for (const auto& [opening, closing] : hours) {
            const Time begin = std::max(from, zone.from_wall(day + opening));
            const Time end = zone.from_wall(day + closing);
            if (begin < end && !take(begin, end)) return;
        }
    }
    fail(Fault::Execution, "The working calendar has too little working time in the next hundred years");
}

Time Calendar::after(Time from, Duration work) const {
    if (hours.empty() || work <= Duration::zero()) return from + work;
    Time reached;
    walk(from, [&](Time begin, Time end) {
        reached = begin + work;
        work -= end - begin;
        return work > Duration::zero();
    });
    return reached;
}

Time Calendar::after(Time from, std::string_view duration) const {
    const std::optional<Period> period = Period::parse(duration);
    if (hours.empty() || !period) return add_duration(from, duration, zone);
    if (period->months > 0) fail(Fault::Execution, "{} has months, which are no working time", quote(duration));

    // PT48H is 48 working hours, but P2D is two working days.
    const auto part_before = [&](std::size_t end) {
        return Period::parse(duration.substr(0, end)).value_or(Period()).rest;
    };
    const Duration weeks = part_before(duration.find('W') + 1);
    const Duration dated = part_before(duration.find('T'));
    Duration day{};
    for (const auto& [opening, closing] : hours) day += closing - opening;
    const double count = std::chrono::duration<double, days::period>(
                             weeks / 7 * std::count(weekdays.begin(), weekdays.end(), true) + dated - weeks)
                             .count();
    return after(from, std::chrono::round<Duration>(day * count) + period->rest - dated);
}

Duration Calendar::between(Time from, Time to) const {
    if (hours.empty() || to <= from) return std::max(to - from, Duration::zero());
    Duration work{};
    walk(from, [&](Time begin, Time end) {
        if (begin < to) work += std::min(end, to) - begin;
        return end < to;
    });
    return work;
}

}  // namespace sluice::bpmn
