#include "api/router.h"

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

runtime::Caller Call::caller() const { return {user, std::string(request.header("Idempotency-Key"))}; }

Router::Route& Router::add(std::string_view pattern, Endpoint endpoint) {
    const std::size_t space = pattern.find(' ');
    return routes_.emplace_back(Route{std::string(pattern), std::string(pattern.substr(0, space)),
                                      split(pattern.substr(space), '/'), std::move(endpoint)});
}

void Router::admit(Admission admission, std::initializer_list<std::string_view> patterns) {
    for (const std::string_view pattern : patterns) admissions_.emplace(pattern, admission);
}

void Router::authorize(const Route& route, const Call& call) const {
    using runtime::Privilege;
    if (route.access == Access::Anyone || route.access == Access::User) return;
    const Privilege needed = route.access == Access::Operator ? Privilege::Operator : Privilege::Administrator;
    if (call.account->has(needed)) return;
    const auto admission = admissions_.find(route.pattern);
    if (admission == admissions_.end()) {
        fail(Fault::Forbidden, "This needs the {} privilege, which '{}' lacks.", name_of(needed), call.account->id);
    }
    admission->second(call);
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
