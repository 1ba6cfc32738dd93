#include "cli/settings/calendars.h"

#include <re2/re2.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "cli/settings/toml.h"

namespace sluice::cli {
namespace {

using std::chrono::days;
using std::chrono::sys_days;

constexpr std::array<std::string_view, 7> weekdays{"sun", "mon", "tue", "wed", "thu", "fri", "sat"};

/// A date may stand with or without quotes.
std::vector<std::string> texts_in(const toml::node& node) {
    if (node.is_string()) return {node.as_string()->get()};
    if (node.is_date()) return {(std::ostringstream() << *node.as_date()).str()};
    if (!node.is_array()) fail(Fault::Invalid, "expected a list of texts");
    std::vector<std::string> texts;
    for (const toml::node& item : *node.as_array()) {
        for (std::string& text : texts_in(item)) texts.push_back(std::move(text));
    }
    return texts;
}

void add_hours(bpmn::Calendar& calendar, const std::string& text) {
    std::array<int, 4> parts{};
    const bool read = RE2::FullMatch(text, R"((\d?\d):([0-5]\d) ?- ?(\d?\d):([0-5]\d))", parts.data(), &parts[1],
                                     &parts[2], &parts[3]);
    const Duration opening = std::chrono::minutes(parts[0] * 60 + parts[1]);
    const Duration closing = std::chrono::minutes(parts[2] * 60 + parts[3]);
    if (!read || opening >= closing || closing > days(1) ||
        (!calendar.hours.empty() && opening < calendar.hours.back().second)) {
        fail(Fault::Invalid, "expected spans of one day in order, such as \"09:00-12:00\", found {}", quote(text));
    }
    calendar.hours.emplace_back(opening, closing);
}

void add_weekday(bpmn::Calendar& calendar, const std::string& text) {
    const auto* day = std::find(weekdays.begin(), weekdays.end(), to_lower(text).substr(0, 3));
    if (day == weekdays.end()) fail(Fault::Invalid, "expected a day such as \"Mon\", found {}", quote(text));
    calendar.weekdays.at(day - weekdays.begin()) = true;
}

void add_days(std::set<sys_days>& all, const std::string& text) {
    const std::size_t slash = text.find('/');
    const std::optional<Time> first = parse_time(text.substr(0, slash));
    const std::optional<Time> last = parse_time(text.substr(slash + 1));
    if (!first || !last || last < first || *last - *first > days(366)) {
        fail(Fault::Invalid, "expected a date, or up to a year such as \"2030-10-01/2030-10-07\", found {}",
             quote(text));
    }
    for (sys_days day = std::chrono::floor<days>(*first); day <= *last; ++day) all.insert(day);
}

void add(bpmn::Calendar& calendar, std::string_view key, const std::string& text) {
    if (key == "zone") {
        if (trim(text).empty()) fail(Fault::Invalid, "expected a time zone such as \"Asia/Shanghai\"");
        calendar.zone = bpmn::Zone::named(text);
    } else if (key == "hours") {
        add_hours(calendar, text);
    } else if (key == "days") {
        add_weekday(calendar, text);
    } else if (key == "holidays" || key == "workdays") {
        add_days(key == "holidays" ? calendar.holidays : calendar.make_up_days, text);
    } else {
        fail(Fault::Invalid, "a calendar has only zone, hours, days, holidays and workdays");
    }
}

}  // namespace

std::map<std::string, bpmn::Calendar> read_calendars(const std::filesystem::path& path) {
    std::map<std::string, bpmn::Calendar> calendars;
    for (const auto& [name, node] : parse_toml(path)) {
        const toml::table* table = node.as_table();
        if (!table || !table->contains("zone") || !table->contains("hours")) {
            fail(Fault::Invalid, "{}: expected a table with zone and hours", place_of(path, name));
        }
        bpmn::Calendar& calendar = calendars[std::string(name.str())];
        if (!table->contains("days")) calendar.weekdays = {false, true, true, true, true, true, false};
        for (const auto& [key, value] : *table) {
            try {
                for (const std::string& text : texts_in(value)) add(calendar, key.str(), text);
            } catch (const Error& error) {
                fail(Fault::Invalid, "{}: {}", place_of(path, key), error.what());
            }
        }
    }
    return calendars;
}

}  // namespace sluice::cli
