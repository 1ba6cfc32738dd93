// The methods of Java's Date, Instant, LocalDate and LocalDateTime. The fields of a Date are read in UTC.

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"

namespace sluice::bpmn {
namespace {

using namespace std::chrono;

constexpr Time earliest = sys_days(year(0) / 1 / 1);
constexpr Time too_late = sys_days(year(10000) / 1 / 1);

// Months and weekdays are their names, as Java's enums are when they are compared with a text.
constexpr auto month_names =
    std::to_array<std::string_view>({"JANUARY", "FEBRUARY", "MARCH", "APRIL", "MAY", "JUNE", "JULY", "AUGUST",
                                     "SEPTEMBER", "OCTOBER", "NOVEMBER", "DECEMBER"});
constexpr auto weekday_names =
    std::to_array<std::string_view>({"MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"});

[[noreturn]] void refuse_range() { fail(Fault::Execution, "the date would not be within the years 0 to 9999"); }

Time time_of(const Call& call) {
    const std::int64_t number = call.receiver.number();
    return call.receiver.type() == Type::LocalDate ? Time(days(number)) : Time(Duration(number));
}

sys_days day_of(const Call& call) { return floor<days>(time_of(call)); }
year_month_day date_of(const Call& call) { return day_of(call); }
Duration clock_of(const Call& call) { return time_of(call) - day_of(call); }

Value make(Type type, Time time) {
    if (time < earliest || time >= too_late) refuse_range();
    const auto since = time.time_since_epoch();
    return Value::of_number(type, type == Type::LocalDate ? floor<days>(since).count() : since.count());
}

/// The receiver on another day. A day that the month lacks becomes its last.
Value on(const Call& call, year_month_day date) {
    if (!date.ok()) date = date.year() / date.month() / last;
    return make(call.receiver.type(), sys_days(date) + clock_of(call));
}

int within(const Call& call, std::size_t index, int lowest, int highest) {
    const int number = call.integer(index);
    if (number < lowest || number > highest) {
        fail(Fault::Execution, "expected a number from {} to {}, found {}", lowest, highest, number);
    }
    return number;
}

/// The first argument, as a number of units that cannot overflow.
template <typename Unit>
Unit amount(const Call& call) {
    constexpr std::int64_t most = floor<Unit>(too_late - earliest).count();
    const std::int64_t count = to_long(call.arguments[0]);
    if (count > most || count < -most) refuse_range();
    return Unit(count);
}

template <typename Unit, int sign>
Value shift(const Call& call) {
    return make(call.receiver.type(), time_of(call) + sign * amount<Unit>(call));
}

template <typename Unit, int sign>
Value shift_date(const Call& call) {
    return on(call, date_of(call) + sign * amount<Unit>(call));
}

template <typename Unit, int count>
Value clock_field(const Call& call) {
    return Value::integer(static_cast<int>(floor<Unit>(clock_of(call)).count() % count));
}

template <typename Unit, int count>
Value with_clock_field(const Call& call) {
    const Unit change(within(call, 0, 0, count - 1) - clock_field<Unit, count>(call).number());
    return make(Type::LocalDateTime, time_of(call) + change);
}

int year_of(const Call& call) { return static_cast<int>(date_of(call).year()); }
int month_of(const Call& call) { return static_cast<int>(static_cast<unsigned>(date_of(call).month())); }
int day_of_month(const Call& call) { return static_cast<int>(static_cast<unsigned>(date_of(call).day())); }
int day_of_year(const Call& call) {
    return static_cast<int>((day_of(call) - sys_days(date_of(call).year() / 1 / 0)).count());
}
int weekday_of(const Call& call) { return static_cast<int>(weekday(day_of(call)).iso_encoding()); }
int year_length(const Call& call) { return date_of(call).year().is_leap() ? 366 : 365; }
int month_length(const Call& call) {
    return static_cast<int>(static_cast<unsigned>((date_of(call).year() / date_of(call).month() / last).day()));
}

template <int (*field)(const Call&), int origin = 0>
Value read(const Call& call) {
    return Value::integer(field(call) - origin);
}

template <int (*field)(const Call&), int (*highest)(const Call&)>
Value with_day(const Call& call) {
    return on(call, day_of(call) + days(within(call, 0, 1, highest(call)) - field(call)));
}

int order(const Call& call) {
    const std::int64_t theirs = call.peer().number();
    return call.receiver.number() < theirs ? -1 : call.receiver.number() > theirs ? 1 : 0;
}

template <int wanted>
Value is_ordered(const Call& call) {
    return Value::boolean(order(call) == wanted);
}

/// For local dates, Java gives the difference of the first field that differs.
Value compare_fields(const Call& call) {
    const Call theirs{call.peer(), {}, call.names};
    if (call.receiver.type() != Type::Instant) {
        for (const auto field : {year_of, month_of, day_of_month}) {
            if (field(call) != field(theirs)) return Value::integer(field(call) - field(theirs));
        }
    }
    return Value::integer(order(call));
}

Value at_time(const Call& call) {
    const seconds clock =
        hours(within(call, 0, 0, 23)) + minutes(within(call, 1, 0, 59)) + seconds(within(call, 2, 0, 59));
    return make(Type::LocalDateTime, day_of(call) + clock);
}

Value milliseconds_of(const Call& call) { return Value::long_integer(call.receiver.number()); }

Value nanosecond(const Call& call) {
    return Value::integer(static_cast<int>(nanoseconds(clock_of(call) % seconds(1)).count()));
}

/// The number, from 1, of the month or weekday that the receiver names.
int number_of_name(const Call& call) {
    for (const auto names :
         {std::span<const std::string_view>(month_names), {weekday_names.data(), weekday_names.size()}}) {
        const auto found = std::find(names.begin(), names.end(), call.self());
        if (found != names.end()) return static_cast<int>(found - names.begin()) + 1;
    }
    fail(Fault::Execution, "expected a month or a day of the week, found {}", describe(call.receiver));
}

constexpr auto of_dates = std::to_array<Method>({
    {"before", 1, 1, is_ordered<-1>},
    {"after", 1, 1, is_ordered<1>},
    {"compareTo", 1, 1, read<order>},
    {"getTime", 0, 0, milliseconds_of},
    {"toInstant", 0, 0, [](const Call& c) { return make(Type::Instant, time_of(c)); }},
    {"getYear", 0, 0, read<year_of, 1900>},
    {"getMonth", 0, 0, read<month_of, 1>},
    {"getDate", 0, 0, read<day_of_month>},
    {"getDay", 0, 0, [](const Call& c) { return Value::integer(weekday_of(c) % 7); }},
    {"getHours", 0, 0, clock_field<hours, 24>},
    {"getMinutes", 0, 0, clock_field<minutes, 60>},
    {"getSeconds", 0, 0, clock_field<seconds, 60>},
    {"getTimezoneOffset", 0, 0, [](const Call&) { return Value::integer(0); }},
});

constexpr auto of_moments = std::to_array<Method>({
    {"isBefore", 1, 1, is_ordered<-1>},
    {"isAfter", 1, 1, is_ordered<1>},
    {"isEqual", 1, 1, is_ordered<0>},
    {"compareTo", 1, 1, compare_fields},
});

constexpr auto of_instants = std::to_array<Method>({
    {"plusSeconds", 1, 1, shift<seconds, 1>},
    {"minusSeconds", 1, 1, shift<seconds, -1>},
    {"plusMillis", 1, 1, shift<Duration, 1>},
    {"minusMillis", 1, 1, shift<Duration, -1>},
    {"toEpochMilli", 0, 0, milliseconds_of},
    {"getEpochSecond", 0, 0,
     [](const Call& c) { return Value::long_integer(floor<seconds>(time_of(c)).time_since_epoch().count()); }},
    {"getNano", 0, 0, nanosecond},
});

constexpr auto of_calendars = std::to_array<Method>({
    {"plusDays", 1, 1, shift<days, 1>},
    {"minusDays", 1, 1, shift<days, -1>},
    {"plusWeeks", 1, 1, shift<weeks, 1>},
    {"minusWeeks", 1, 1, shift<weeks, -1>},
    {"plusMonths", 1, 1, shift_date<months, 1>},
    {"minusMonths", 1, 1, shift_date<months, -1>},
    {"plusYears", 1, 1, shift_date<years, 1>},
    {"minusYears", 1, 1, shift_date<years, -1>},
    {"getYear", 0, 0, read<year_of>},
    {"getMonthValue", 0, 0, read<month_of>},
    {"getDayOfMonth", 0, 0, read<day_of_month>},
    {"getDayOfYear", 0, 0, read<day_of_year>},
    {"getMonth", 0, 0, [](const Call& c) { return Value::string(std::string(month_names.at(month_of(c) - 1))); }},
    {"getDayOfWeek", 0, 0,
     [](const Call& c) { return Value::string(std::string(weekday_names.at(weekday_of(c) - 1))); }},
    {"withYear", 1, 1, [](const Call& c) { return on(c, date_of(c) + years(within(c, 0, 0, 9999) - year_of(c))); }},
    {"withMonth", 1, 1, [](const Call& c) { return on(c, date_of(c) + months(within(c, 0, 1, 12) - month_of(c))); }},
    {"withDayOfMonth", 1, 1, with_day<day_of_month, month_length>},
    {"withDayOfYear", 1, 1, with_day<day_of_year, year_length>},
});

constexpr auto of_days = std::to_array<Method>({
    {"isLeapYear", 0, 0, [](const Call& c) { return Value::boolean(date_of(c).year().is_leap()); }},
    {"lengthOfMonth", 0, 0, read<month_length>},
    {"lengthOfYear", 0, 0, read<year_length>},
    {"toEpochDay", 0, 0, [](const Call& c) { return Value::long_integer(day_of(c).time_since_epoch().count()); }},
    {"atStartOfDay", 0, 0, at_time},
    {"atTime", 2, 3, at_time},
});

constexpr auto of_clocks = std::to_array<Method>({
    {"plusHours", 1, 1, shift<hours, 1>},
    {"minusHours", 1, 1, shift<hours, -1>},
    {"plusMinutes", 1, 1, shift<minutes, 1>},
    {"minusMinutes", 1, 1, shift<minutes, -1>},
    {"plusSeconds", 1, 1, shift<seconds, 1>},
    {"minusSeconds", 1, 1, shift<seconds, -1>},
    {"getHour", 0, 0, clock_field<hours, 24>},
    {"getMinute", 0, 0, clock_field<minutes, 60>},
    {"getSecond", 0, 0, clock_field<seconds, 60>},
    {"getNano", 0, 0, nanosecond},
    {"withHour", 1, 1, with_clock_field<hours, 24>},
    {"withMinute", 1, 1, with_clock_field<minutes, 60>},
    {"withSecond", 1, 1, with_clock_field<seconds, 60>},
    {"withNano", 1, 1,
     [](const Call& c) {
         return make(Type::LocalDateTime,
                     floor<seconds>(time_of(c)) + floor<Duration>(nanoseconds(within(c, 0, 0, 999'999'999))));
     }},
    {"toLocalDate", 0, 0, [](const Call& c) { return make(Type::LocalDate, time_of(c)); }},
});

constexpr auto of_names = std::to_array<Method>({
    {"getValue", 0, 0, read<number_of_name>},
    {"ordinal", 0, 0, read<number_of_name, 1>},
    {"name", 0, 0,
     [](const Call& c) {
         number_of_name(c);
         return c.receiver;
     }},
});

}  // namespace

std::span<const Method> date_methods() { return of_dates; }
std::span<const Method> moment_methods() { return of_moments; }
std::span<const Method> instant_methods() { return of_instants; }
std::span<const Method> calendar_methods() { return of_calendars; }
std::span<const Method> day_methods() { return of_days; }
std::span<const Method> clock_methods() { return of_clocks; }
std::span<const Method> calendar_name_methods() { return of_names; }

}  // namespace sluice::bpmn
