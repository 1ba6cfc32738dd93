#include "api/router.h"

#include <algorithm>

#include "bpmn/value/text.h"

namespace sluice::api {
namespace {

std::vector<std::string_view> segments_of(std::string_view path) {
    std::vector<std::string_view> segments;
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        if (end > start) segments.push_back(path.substr(start, end - start));
        start = end + 1;
    }
    return segments;
}

bool fits(const Router::Route& route, const std::vector<std::string_view>& segments) {
    const std::size_t count = route.segments.size();
    if (segments.size() != count && (segments.size() < count || route.segments.back() != "*")) return false;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view wanted = route.segments[index];
        if (wanted != segments[index] && wanted != "{}" && wanted != "*") return false;
    }
    return true;
}

}  // namespace

Text Call::parameter(std::string_view name) const {
    const std::optional<std::string_view> value = request.parameter(name);
    return value ? Text(*value) : std::nullopt;
}

Text Call::field(std::string_view name) const {
    if (Text value = parameter(name)) return value;
    for (const Part& part : request.parts) {
        if (part.file_name.empty() && part.name == name) return part.content;
    }
    return std::nullopt;
}

bool Call::asks(std::string_view name) const { return same_word(request.parameter(name).value_or(""), "true"); }

Text Call::tenant_for(const Text& named) const {
    if (tenant && named && !named->empty() && named != tenant) {
        fail(Fault::Forbidden, "You are bound to the tenant {}, and cannot act in {}.", quote(*tenant), quote(*named));
    }
    return tenant ? tenant : named;
}

runtime::Caller Call::caller() const { return {user, std::string(request.header("Idempotency-Key"))}; }

Router::Route& Router::add(std::string_view pattern, Endpoint endpoint) {
    const std::size_t space = pattern.find(' ');
    return routes_.emplace_back(Route{std::string(pattern), std::string(pattern.substr(0, space)),
                                      split(pattern.substr(space), '/'), std::move(endpoint)});
}

bool Router::Rule::covers(const Route& route) const {
    const bool names_method = selector.find(' ') != std::string::npos;
    const std::string_view pattern = std::string_view(route.pattern).substr(names_method ? 0 : route.method.size() + 1);
    if (!selector.ends_with('*')) return pattern == selector;
    return pattern.starts_with(std::string_view(selector).substr(0, selector.size() - 1));
}

void Router::entrust(runtime::Privilege privilege, Selectors selectors, Check check) {
    for (const std::string_view selector : selectors) trusts_.push_back({std::string(selector), check, privilege});
}

void Router::admit(Check check, Selectors selectors) {
    for (const std::string_view selector : selectors) admissions_.push_back({std::string(selector), check});
}

void Router::confine(Check check, Selectors selectors) {
    for (const std::string_view selector : selectors) confinements_.push_back({std::string(selector), check});
}

const Router::Rule* Router::trust_in(const Route& route, const Call& call) const {
    if (route.access != Access::Operator) return nullptr;
    const auto rule = std::find_if(trusts_.begin(), trusts_.end(), [&](const Rule& each) {
        return each.covers(route) && call.account->has(each.privilege);
    });
    return rule == trusts_.end() ? nullptr : &*rule;
}

bool Router::entitles(const Route& route, const Call& call) const {
    return call.is_operator() || trust_in(route, call);
}

void Router::authorize(const Route& route, const Call& call) const {
    if (route.access == Access::Operator || route.access == Access::Administrator) require_privilege(route, call);
    if (call.tenant) require_tenant(route, call);
}

void Router::require_privilege(const Route& route, const Call& call) const {
    using runtime::Privilege;
    const Privilege needed = route.access == Access::Operator ? Privilege::Operator : Privilege::Administrator;
    if (call.account->has(needed)) return;
    if (const Rule* trust = trust_in(route, call)) return trust->check ? trust->check(call) : void();
    const auto covers = [&](const Rule& rule) { return rule.covers(route); };
    const auto admission = std::find_if(admissions_.begin(), admissions_.end(), covers);
    if (admission != admissions_.end()) return admission->check(call);
    const auto lesser = std::find_if(trusts_.begin(), trusts_.end(), covers);
    fail(Fault::Forbidden, "This needs the {} privilege, which '{}' lacks.",
         name_of(lesser == trusts_.end() ? needed : lesser->privilege), call.account->id);
}

void Router::require_tenant(const Route& route, const Call& call) const {
    bool has_rule = false;
    for (const Rule& rule : confinements_) {
        if (!rule.covers(route)) continue;
        has_rule = true;
        rule.check(call);
    }
    if (!has_rule) fail(Fault::Forbidden, "This concerns every tenant, and you are bound to {}.", quote(*call.tenant));
}

Router::Match Router::match(std::string_view method, std::string_view path) const {
    const std::vector<std::string_view> segments = segments_of(path);
    Match match;
    for (const Route& route : routes_) {
        if (!fits(route, segments)) continue;
        match.path_exists = true;
        if (route.method != (method == "HEAD" ? "GET" : method)) continue;
        match.route = &route;
        for (std::size_t index = 0; index < route.segments.size(); ++index) {
            if (route.segments[index] == "{}") match.arguments.push_back(decode_segment(segments[index]));
            if (route.segments[index] == "*")
                match.arguments.push_back(decode_segment(path.substr(segments[index].data() - path.data())));
        }
        break;
    }
    return match;
}

std::string_view title_of(int status) {
    switch (status) {
        case 400: return "Bad request";
        case 401: return "Unauthorized";
        case 403: return "Forbidden";
        case 404: return "Not found";
        case 405: return "Method not allowed";
        case 409: return "Conflict";
        case 413: return "Content too large";
        case 415: return "Content is not supported";
        case 503: return "Service unavailable";
        default: return "Internal server error";
    }
}

}  // namespace sluice::api
