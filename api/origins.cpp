#include "api/origins.h"

#include <algorithm>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::api {
namespace {

constexpr std::string_view preflight_seconds = "3600";

}  // namespace

bool Origins::allows(std::string_view origin) const {
    return std::any_of(allowed_.begin(), allowed_.end(),
                       [&](const std::string& each) { return same_word(each, origin); });
}

bool Origins::is_preflight(const Request& request) {
    return request.method == "OPTIONS" && !request.header("Origin").empty() &&
           !request.header("Access-Control-Request-Method").empty();
}

/// A browser sends its remembered password with a request from any page, so other sites' pages must be kept out.
void Origins::check(const Request& request) const {
    const std::string_view origin = request.header("Origin");
    if (origin.empty() || request.method == "GET" || request.method == "HEAD") return;
    const std::size_t separator = origin.find("://");
    if (separator != std::string_view::npos && same_word(origin.substr(separator + 3), request.header("Host"))) return;
    if (allows(origin)) return;
    fail(Fault::Forbidden, "The origin {} may not change anything here. An operator can allow it.", quote(origin));
}

void Origins::share(const Request& request, Response& response) const {
    const std::string_view origin = request.header("Origin");
    if (origin.empty()) return;
    response.headers.emplace_back("Vary", "Origin");
    if (!allows(origin)) return;
    response.headers.emplace_back("Access-Control-Allow-Origin", origin);
    response.headers.emplace_back("Access-Control-Allow-Credentials", "true");
    if (!is_preflight(request)) {
        response.headers.emplace_back("Access-Control-Expose-Headers",
                                      "Content-Disposition, Content-Range, WWW-Authenticate");
        return;
    }
    response.headers.emplace_back("Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, DELETE");
    response.headers.emplace_back("Access-Control-Allow-Headers", request.header("Access-Control-Request-Headers"));
    response.headers.emplace_back("Access-Control-Max-Age", preflight_seconds);
}

}  // namespace sluice::api
