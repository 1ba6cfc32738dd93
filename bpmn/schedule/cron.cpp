#include "bpmn/schedule/cron.h"

#include <algorithm>
#include <charconv>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

namespace chrono = std::chrono;
constexpr std::size_t nowhere = std::string_view::npos;

struct Field {
    std::string_view what;
    int lowest;
    int highest;
    std::string_view names{};  ///< Three letters for each value.
};

constexpr Field second{"second", 0, 59};
constexpr Field minute{"minute", 0, 59};
constexpr Field hour{"hour", 0, 23};
constexpr Field day_of_month{"day of the month", 1, 31};
constexpr Field month_of_year{"month", 1, 12, "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC"};
constexpr Field day_of_week{"day of the week", 1, 7, "SUNMONTUEWEDTHUFRISAT"};
constexpr Field year{"year", Cron::first_year, Cron::last_year};

int read_value(std::string_view text, const Field& field) {
    for (std::size_t at = 0; at < field.names.size(); at += 3) {
        if (field.names.substr(at, 3) == text) return field.lowest + static_cast<int>(at / 3);
    }
    int value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || stop != text.data() + text.size() || value < field.lowest || value > field.highest) {
        fail(Fault::Execution, "the {} must be from {} to {}, but found {}", field.what, field.lowest, field.highest,
             quote(text));
    }
    return value;
}

/// Adds `*`, `5` or `5-9`, each with an optional `/step`. A range may wrap around, as in `FRI-MON`.
void add_item(std::string_view item, const Field& field, Cron::Choice& choice) {
    const std::size_t slash = item.find('/');
    const std::string_view range = item.substr(0, slash);
    const int step = slash == nowhere ? 1 : read_value(item.substr(slash + 1), {"step", 0, field.highest});
    int first = field.lowest;
    int last = field.highest;
    if (const std::size_t dash = range.find('-'); dash != nowhere) {
        first = read_value(range.substr(0, dash), field);
        last = read_value(range.substr(dash + 1), field);
    } else if (!range.empty() && range != "*") {
        first = read_value(range, field);
        if (slash == nowhere) last = first;
    }
    const int count = field.highest - field.lowest + 1;
    if (last < first) last += count;
    // Cron generators write `0/0` for the first value alone.
    if (step == 0) last = first;
    for (int value = first; value <= last; value += std::max(step, 1)) {
        choice.set(static_cast<std::size_t>((value - field.lowest) % count));
    }
}

Cron::Choice read_choice(std::string_view text, const Field& field) {
    Cron::Choice choice;
    for (const std::string& item : split(text, ',')) add_item(item, field, choice);
    if (choice.none()) fail(Fault::Execution, "the {} is missing", field.what);
    return choice;
}

bool has(const Cron::Choice& choice, int index) { return choice.test(static_cast<std::size_t>(index)); }

int number_of(chrono::day day) { return static_cast<int>(static_cast<unsigned>(day)); }

}  // namespace

Cron::Cron(std::string_view text) {
    std::string spaced = to_upper(text);
    std::replace(spaced.begin(), spaced.end(), '\t', ' ');
    const std::vector<std::string> fields = split(spaced, ' ');
    if (fields.size() != 6 && fields.size() != 7) {
        fail(Fault::Execution, "a cron expression has 6 or 7 fields, seconds first, but found {}", fields.size());
    }
    if ((fields[3] == "?") == (fields[5] == "?")) {
        fail(Fault::Execution, "exactly one of the day of the month and the day of the week must be '?'");
    }
    seconds_ = read_choice(fields[0], second);
    minutes_ = read_choice(fields[1], minute);
    hours_ = read_choice(fields[2], hour);
    months_ = read_choice(fields[4], month_of_year);
    years_ = read_choice(fields.size() == 7 ? fields[6] : "*", year);
    if (fields[5] == "?") {
        read_day_of_month(fields[3]);
    } else {
        read_day_of_week(fields[5]);
    }
}

void Cron::read_day_of_month(std::string_view field) {
    nearest_workday_ = field.ends_with('W');
    if (!nearest_workday_ && !field.starts_with('L')) {
        days_ = read_choice(field, day_of_month);
        return;
    }
    rule_ = DayRule::OneDayOfMonth;
    if (nearest_workday_) field.remove_suffix(1);
    if (field.starts_with("L-")) {
        day_number_ = -read_value(field.substr(2), {"distance from the last day", 0, 30});
    } else if (field != "L") {
        day_number_ = read_value(field, day_of_month);
    }
}

void Cron::read_day_of_week(std::string_view field) {
    std::string_view day = field;
    if (const std::size_t hash = field.find('#'); hash != nowhere) {
        rule_ = DayRule::NthWeekday;
        day_number_ = read_value(field.substr(hash + 1), {"number after '#'", 1, 5});
        day = field.substr(0, hash);
    } else if (field.size() > 1 && field.ends_with('L')) {
        rule_ = DayRule::LastWeekday;
        day.remove_suffix(1);
    } else {
        rule_ = DayRule::Weekdays;
        days_ = read_choice(field == "L" ? "SAT" : field, day_of_week);
        return;
    }
    days_.set(static_cast<std::size_t>(read_value(day, day_of_week) - 1));
}

/// Zero if the month has no such day. The nearest workday is never in another month.
int Cron::one_day_of(chrono::year_month month, int length) const {
    const int day = day_number_ > 0 ? day_number_ : length + day_number_;
    if (day < 1 || day > length) return 0;
    const chrono::weekday weekday{chrono::sys_days(month / day)};
    if (nearest_workday_ && weekday == chrono::Saturday) return day == 1 ? day + 2 : day - 1;
    if (nearest_workday_ && weekday == chrono::Sunday) return day == length ? day - 2 : day + 1;
    return day;
}

bool Cron::matches(chrono::sys_days day) const {
    const chrono::year_month_day date(day);
    if (!has(years_, static_cast<int>(date.year()) - first_year)) return false;
    if (!months_.test(static_cast<unsigned>(date.month()) - 1)) return false;
    const chrono::year_month month = date.year() / date.month();
    const int number = number_of(date.day());
    const int length = number_of((month / chrono::last).day());
    const bool on_weekday = days_.test(chrono::weekday(day).c_encoding());
    switch (rule_) {
        case DayRule::DaysOfMonth: return has(days_, number - 1);
        case DayRule::OneDayOfMonth: return number == one_day_of(month, length);
        case DayRule::LastWeekday: return on_weekday && number + 7 > length;
        case DayRule::NthWeekday: return on_weekday && (number + 6) / 7 == day_number_;
        default: return on_weekday;
    }
}

std::optional<chrono::seconds> Cron::first_clock(chrono::seconds earliest) const {
    for (int clock = static_cast<int>(earliest.count()); clock < 24 * 3600;) {
        if (!has(hours_, clock / 3600)) {
            clock += 3600 - clock % 3600;
        } else if (!has(minutes_, clock / 60 % 60)) {
            clock += 60 - clock % 60;
        } else if (!has(seconds_, clock % 60)) {
            ++clock;
        } else {
            return chrono::seconds(clock);
        }
    }
    return std::nullopt;
}

std::optional<Time> Cron::after(Time time) const {
    constexpr chrono::sys_seconds begin = chrono::sys_days(chrono::year(first_year) / 1 / 1);
    constexpr chrono::sys_days end = chrono::year(last_year + 1) / 1 / 1;
    const auto earliest = std::max(begin, chrono::floor<chrono::seconds>(time) + chrono::seconds(1));
    for (auto day = chrono::floor<chrono::days>(earliest); day < end; day += chrono::days(1)) {
        if (!matches(day)) continue;
        if (const auto clock = first_clock(std::max(earliest - day, chrono::seconds(0)))) return day + *clock;
    }
    return std::nullopt;
}

}  // namespace sluice::bpmn
