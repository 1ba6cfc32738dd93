#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bpmn/value/time.h"

namespace sluice::bpmn {

/// The last moment that a schedule may name, since `parse_time` must be able to read it back.
inline constexpr Time latest_time = std::chrono::sys_days(std::chrono::year(10000) / 1 / 1) - Duration(1);

/// An ISO 8601 duration: months, whose length depends on the calendar, and a fixed rest. Neither is negative.
struct Period {
    std::int64_t months = 0;
    Duration rest{};
    /// Whether it names days or larger units, which are counted on a zone's wall clock.
    bool by_calendar = false;

    /// Reads `P1Y2M3W4DT5H6M7.5S` with any of its parts. All but years and months may have a fraction.
    /// Empty if the text is no such duration.
    [[nodiscard]] static std::optional<Period> parse(std::string_view text);

    /// `from` plus this period; a day that the month lacks becomes its last. Empty beyond `latest_time`.
    [[nodiscard]] std::optional<Time> after(Time from) const;

    [[nodiscard]] bool is_zero() const { return months == 0 && rest == Duration::zero(); }
};

}  // namespace sluice::bpmn
