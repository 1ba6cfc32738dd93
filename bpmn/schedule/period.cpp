#include "bpmn/schedule/period.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "bpmn/value/decimal.h"

namespace sluice::bpmn {
namespace {

namespace chrono = std::chrono;
using namespace std::chrono_literals;

struct Unit {
    char letter;
    bool after_t;
    int months;
    Duration length;
};

/// In the order in which they must be written.
constexpr auto units = std::to_array<Unit>({
    {'Y', false, 12, 0h},
    {'M', false, 1, 0h},
    {'W', false, 0, 7 * 24h},
    {'D', false, 0, 24h},
    {'H', true, 0, 1h},
    {'M', true, 0, 1min},
    {'S', true, 0, 1s},
});

/// Anything as large is beyond `latest_time` in either unit, so larger amounts are cut to it and sums cannot overflow.
std::int64_t capped(double amount) { return std::llround(std::min(amount, 1e15)); }

}  // namespace

std::optional<Period> Period::parse(std::string_view text) {
    if (!text.starts_with('P') || text.size() == 1 || text.ends_with('T')) return std::nullopt;
    text.remove_prefix(1);
    Period period;
    bool after_t = false;
    for (const Unit& unit : units) {
        if (unit.after_t && !after_t && text.starts_with('T')) {
            after_t = true;
            text.remove_prefix(1);
        }
        const std::size_t end = text.find_first_not_of(unit.months == 0 ? "0123456789.," : "0123456789");
        if (unit.after_t != after_t || end == std::string_view::npos || text[end] != unit.letter) continue;
        std::string digits(text.substr(0, end));
        std::replace(digits.begin(), digits.end(), ',', '.');
        const std::optional<double> amount = parse_double(digits);
        if (!amount || std::isinf(*amount)) return std::nullopt;
        period.months += capped(*amount * unit.months);
        period.rest += Duration(capped(*amount * static_cast<double>(unit.length.count())));
        period.by_calendar = period.by_calendar || (!after_t && *amount > 0);
        text.remove_prefix(end + 1);
    }
    return text.empty() ? std::optional(period) : std::nullopt;
}

std::optional<Time> Period::after(Time from) const {
    constexpr std::int64_t most_months = std::int64_t{12} * 10000;
    if (months > most_months || from > latest_time) return std::nullopt;
    const auto day = chrono::floor<chrono::days>(from);
    chrono::year_month_day date = chrono::year_month_day(day) + chrono::months(months);
    if (!date.ok()) date = date.year() / date.month() / chrono::last;
    const Time result = chrono::sys_days(date) + (from - day) + rest;
    return result <= latest_time ? std::optional(result) : std::nullopt;
}

}  // namespace sluice::bpmn
