/// How long a step or a join waits, and what happens then.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/load/approvals.h"
#include "bpmn/load/parts.h"
#include "bpmn/schedule/period.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr std::size_t most_levels = 50;
constexpr double most_percent = 100'000;
constexpr double most_seconds = 100.0 * 366 * 24 * 3600;
/// By SlaLevel::Action and Join::Policy.
constexpr std::array<std::string_view, 6> actions{"remind", "escalate", "alert", "approve", "reject", "terminate"};
constexpr std::array<std::string_view, 3> policies{"ALL", "MIN", "TIMEOUT"};

// These throw Fault::Invalid.

void require_members(const Json& object, std::initializer_list<std::string_view> known) {
    if (!object.is_object()) fail(Fault::Invalid, "expected a JSON object, found {}", quote(to_text(object)));
    for (const auto& member : object.items()) {
        if (!is_one_of(member.key(), known)) fail(Fault::Invalid, "the member {} is unknown", quote(member.key()));
    }
}

std::string text_in(const Json& object, const char* name, std::string fallback = {}) {
    if (!object.contains(name)) return fallback;
    if (!object[name].is_string()) fail(Fault::Invalid, "\"{}\" must be a text", name);
    return object[name];
}

double number_in(const Json& object, const char* name) {
    if (!object.contains(name)) return 0;
    if (!object[name].is_number() || object[name] < 0) fail(Fault::Invalid, "\"{}\" must be a number from 0", name);
    return object[name];
}

template <typename Choice>
Choice choose(std::span<const std::string_view> names, const std::string& name, std::string_view what) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) fail(Fault::Invalid, "expected {}, found {}", what, quote(name));
    return static_cast<Choice>(found - names.begin());
}

Expression read_moment(const std::string& text) {
    Expression moment(text);
    if (moment.is_literal() && !Period::parse(text) && !parse_time(text)) {
        fail(Fault::Invalid, "expected a duration such as PT4H, or a date, found {}", quote(text));
    }
    return moment;
}

SlaLevel read_level(const Json& json, const Sla& sla, const Element& task, Problems& problems) {
    require_members(json, {"at", "action", "until", "to"});
    SlaLevel level{read_amount(text_in(json, "at"), "%")};
    if (!level.percent) level.at = read_moment(text_in(json, "at"));
    if (level.percent > most_percent) fail(Fault::Invalid, "a share can be at most {}%", most_percent);
    if (level.percent && !sla.allowed) fail(Fault::Invalid, "a share needs sluice:sla");
    level.action = choose<SlaLevel::Action>(actions, text_in(json, "action", "remind"),
                                            "remind, escalate, alert, approve, reject or terminate");
    level.until_accepted = choose<bool>(std::array<std::string_view, 2>{"done", "accepted"},
                                        text_in(json, "until", "done"), "done or accepted");
    level.to = read_parties(text_in(json, "to"), task, problems);
    return level;
}

std::string read_timeout(const Json& json) {
    if (json.contains("duration")) {
        std::string duration = text_in(json, "duration");
        if (!Period::parse(duration))
            fail(Fault::Invalid, "expected a duration such as PT4H, found {}", quote(duration));
        return duration;
    }
    const double seconds =
        (number_in(json, "hours") * 60 + number_in(json, "minutes")) * 60 + number_in(json, "seconds");
    if (seconds <= 0 || seconds > most_seconds) {
        fail(Fault::Invalid, "TIMEOUT needs hours, minutes, seconds or a duration, above 0 and up to 100 years");
    }
    return fmt::format("PT{:.3f}S", seconds);
}

void read_policy(const Json& json, Join& join) {
    require_members(json, {"type", "count", "hours", "minutes", "seconds", "duration"});
    join.policy = choose<Join::Policy>(policies, to_upper(text_in(json, "type")), "the type ALL, MIN or TIMEOUT");
    join.condition = to_text(json);
    if (join.policy == Join::Policy::Timeout) {
        join.timeout = read_timeout(json);
    } else {
        require_members(json, {"type", join.is_tolerant() ? "count" : "type"});
    }
    const double count = number_in(json, "count");
    const std::size_t paths = join.gateway->incoming.size();
    const int least = join.policy == Join::Policy::Min ? 1 : 0;
    if (count < least || count > static_cast<double>(paths) || count != static_cast<int>(count)) {
        fail(Fault::Invalid, "\"count\" must be a whole number from {} to {}, the number of incoming flows", least,
             paths);
    }
    if (join.is_tolerant() && paths < 2) fail(Fault::Invalid, "it belongs on the gateway where the paths meet");
    join.count = static_cast<int>(count);
}

}  // namespace

std::optional<Sla> read_sla(const Element& task, Problems& problems) {
    using enum SlaLevel::Action;
    const std::string allowed = sluice_attribute(task, "sla");
    const std::string levels = sluice_attribute(task, "slaLevels");
    if (allowed.empty() && levels.empty()) return std::nullopt;
    Sla sla;
    std::string_view reading = "sla";
    try {
        if (!allowed.empty()) sla.allowed = read_moment(allowed);
        if (levels.empty()) return Sla{sla.allowed, {{50, {}, Remind}, {100, {}, Escalate}, {200, {}, Alert}}};
        reading = "slaLevels";
        const Json list = parse_json(levels);
        if (!list.is_array() || list.size() > most_levels) {
            fail(Fault::Invalid, "expected a JSON list of up to {} levels", most_levels);
        }
        for (const Json& level : list) sla.levels.push_back(read_level(level, sla, task, problems));
    } catch (const Error& error) {
        problems.add(task, "sluice:{}: {}", reading, error.what());
    }
    return sla;
}

Join read_join(const Element& gateway, const Node& node, Problems& problems) {
    Join join;
    join.gateway = &node;
    try {
        if (const auto policy = gateway.find(Space::Sluice, "join")) read_policy(parse_json(*policy), join);
    } catch (const Error& error) {
        problems.add(gateway, "sluice:join: {}", error.what());
    }
    return join;
}

}  // namespace sluice::bpmn
