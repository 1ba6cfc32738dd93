#include "bpmn/schedule/zone.h"

#include <cctz/time_zone.h>
#include <re2/re2.h>

#include <string>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

using std::chrono::floor;
using std::chrono::seconds;

/// The library would also take the path of any file, and `localtime`, which may differ from node to node.
bool is_zone_name(const std::string& name) {
    static const RE2 form(R"([A-Z][\w+-]{0,30}(/[\w+-]{1,30}){0,2})");
    return RE2::FullMatch(name, form);
}

}  // namespace

Zone Zone::named(std::string_view name) {
    Zone zone;
    const std::string text(trim(name));
    if (text.empty()) return zone;
    cctz::time_zone rules;
    if (const std::optional<Time> midnight = text.front() == 'T' ? std::nullopt : parse_time("1970-01-01" + text)) {
        rules = cctz::fixed_time_zone(floor<seconds>(Time() - *midnight));
    } else if (!is_zone_name(text) || !cctz::load_time_zone(text, &rules)) {
        fail(Fault::Execution, "expected a time zone such as Asia/Shanghai or +08:00, but found {}", quote(name));
    }
    zone.rules_ = std::make_shared<cctz::time_zone>(rules);
    return zone;
}

Duration Zone::offset_at(Time time) const { return seconds(rules_ ? rules_->lookup(floor<seconds>(time)).offset : 0); }

Time Zone::from_wall(Time wall) const {
    if (!rules_) return wall;
    const auto whole = floor<seconds>(wall);
    return rules_->lookup(cctz::convert(whole, cctz::utc_time_zone())).pre + (wall - whole);
}

}  // namespace sluice::bpmn
