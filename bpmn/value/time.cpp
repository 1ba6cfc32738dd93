#include "bpmn/value/time.h"

#include <fmt/core.h>

#include <cstdint>

namespace sluice {
namespace {

namespace chrono = std::chrono;

/// Reads fixed-width fields from the front of a text, and remembers whether any was wrong.
class Fields {
public:
    explicit Fields(std::string_view text) : rest_(text) {}

    bool skip(char mark) {
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(1);
        return true;
    }
    void expect(char mark) { valid_ = skip(mark) && valid_; }

    int number(int width, int highest) {
        int result = 0;
        for (; width > 0 && at_digit(); --width) result = result * 10 + take_digit();
        valid_ = valid_ && width == 0 && result <= highest;
        return result;
    }

    Duration fraction() {
        valid_ = valid_ && at_digit();
        Duration result{};
        for (int weight = 100; at_digit(); weight /= 10) result += Duration(weight * take_digit());
        return result;
    }

    [[nodiscard]] bool at_digit() const { return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9'; }
    [[nodiscard]] bool all_read() const { return valid_ && rest_.empty(); }

private:
    int take_digit() {
        const int digit = rest_.front() - '0';
        rest_.remove_prefix(1);
        return digit;
    }

    std::string_view rest_;
    bool valid_ = true;
};

Duration read_clock(Fields& fields) {
    Duration clock = chrono::hours(fields.number(2, 23));
    if (!fields.skip(':')) return clock;
    clock += chrono::minutes(fields.number(2, 59));
    if (!fields.skip(':')) return clock;
    clock += chrono::seconds(fields.number(2, 59));
    return fields.skip('.') ? clock + fields.fraction() : clock;
}

Duration read_offset(Fields& fields) {
    if (fields.skip('Z')) return {};
    const bool behind = fields.skip('-');
    if (!behind && !fields.skip('+')) return {};
    Duration offset = chrono::hours(fields.number(2, 18));
    if (fields.skip(':') || fields.at_digit()) offset += chrono::minutes(fields.number(2, 59));
    return behind ? -offset : offset;
}

/// Writes `number` over the zeros that end at index `last`.
void put(std::string& text, std::size_t last, std::int64_t number) {
    for (; number > 0; number /= 10) text[last--] = static_cast<char>('0' + number % 10);
}

}  // namespace

std::optional<Time> parse_time(std::string_view text) {
    Fields fields(text);
    const int year = fields.number(4, 9999);
    fields.expect('-');
    const int month = fields.number(2, 12);
    fields.expect('-');
    const chrono::year_month_day date = chrono::year(year) / month / fields.number(2, 31);
    const Duration clock = fields.skip('T') ? read_clock(fields) : Duration{};
    const Duration offset = read_offset(fields);
    if (!fields.all_read() || !date.ok()) return std::nullopt;
    return chrono::sys_days(date) + clock - offset;
}

std::string format_time(Time time) {
    // The calendar repeats every 400 years. Counting eras apart keeps any time inside the range of chrono::year.
    constexpr Duration era = chrono::days(146097);
    const Time near(time.time_since_epoch() % era);
    const auto day = chrono::floor<chrono::days>(near);
    const chrono::year_month_day date(day);
    const chrono::hh_mm_ss clock(near - day);
    const std::int64_t year = static_cast<int>(date.year()) + 400 * (time.time_since_epoch() / era);

    std::string text = "0000-00-00T00:00:00.000Z";
    put(text, 6, static_cast<unsigned>(date.month()));
    put(text, 9, static_cast<unsigned>(date.day()));
    put(text, 12, clock.hours().count());
    put(text, 15, clock.minutes().count());
    put(text, 18, clock.seconds().count());
    put(text, 22, clock.subseconds().count());
    if (year < 0 || year > 9999) return fmt::format("{:+05}{}", year, text.substr(4));
    put(text, 3, year);
    return text;
}

std::string format_time_briefly(Time time) {
    constexpr std::string_view no_fraction = ".000Z";
    std::string text = format_time(time);
    if (text.ends_with(no_fraction)) text.erase(text.size() - no_fraction.size(), no_fraction.size() - 1);
    return text;
}

}  // namespace sluice
