#pragma once

#include <bitset>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bpmn/value/time.h"

namespace sluice::bpmn {

/// A Quartz cron expression, on a clock that never changes its offset: second, minute, hour, day of month, month, day
/// of week, and optionally year.
class Cron {
public:
    static constexpr int first_year = 1970;
    static constexpr int last_year = 2199;

    /// The chosen values of one field, counted from its lowest.
    using Choice = std::bitset<last_year - first_year + 1>;

    /// Throws Fault::Execution, naming the part at fault.
    explicit Cron(std::string_view text);

    /// The first match later than `time`; empty if there is none by the end of `last_year`.
    [[nodiscard]] std::optional<Time> after(Time time) const;

    [[nodiscard]] bool runs_every_hour() const { return hours_.count() == 24; }

private:
    enum class DayRule : std::uint8_t {
        DaysOfMonth,
        OneDayOfMonth,  ///< `L`, `L-3`, `LW`, `15W`.
        Weekdays,
        LastWeekday,  ///< `6L`.
        NthWeekday,   ///< `6#3`.
    };

    void read_day_of_month(std::string_view field);
    void read_day_of_week(std::string_view field);
    [[nodiscard]] bool matches(std::chrono::sys_days day) const;
    [[nodiscard]] int one_day_of(std::chrono::year_month month, int length) const;
    [[nodiscard]] std::optional<std::chrono::seconds> first_clock(std::chrono::seconds earliest) const;

    Choice seconds_, minutes_, hours_, days_, months_, years_;
    DayRule rule_ = DayRule::DaysOfMonth;
    /// For OneDayOfMonth, the day, where zero or less counts back from the last. For NthWeekday, which one.
    int day_number_ = 0;
    bool nearest_workday_ = false;
};

}  // namespace sluice::bpmn
