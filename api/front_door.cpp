#include "api/front_door.h"

#include <algorithm>

#include "bpmn/value/text.h"
#include "runtime/log.h"

namespace sluice::api {
namespace {

int status_of(Fault fault) {
    switch (fault) {
        case Fault::Invalid: return 400;
        case Fault::Unauthenticated: return 401;
        case Fault::Forbidden: return 403;
        case Fault::NotFound: return 404;
        case Fault::Conflict:
        case Fault::Claimed: return 409;
        case Fault::TooLarge: return 413;
        case Fault::Unavailable: return 503;
        case Fault::Execution: break;
    }
    return 500;
}

bool is_under(std::string_view path, std::string_view prefix) {
    return path.starts_with(prefix) && (path.size() == prefix.size() || path[prefix.size()] == '/');
}

Response health(runtime::Engine& engine) {
    return engine.is_connected() ? Response::json(R"({"status":"UP"})") : Response::json(R"({"status":"DOWN"})", 503);
}

}  // namespace

FrontDoor::FrontDoor(runtime::Engine& engine, std::vector<Surface> surfaces, std::vector<std::string> origins)
    : engine_(engine), surfaces_(std::move(surfaces)), origins_(std::move(origins)), sign_in_(engine) {}

Response FrontDoor::answer(Request& request) {
    if (request.path == "/health") return health(engine_);
    for (const Surface& surface : surfaces_) {
        for (const std::string& prefix : surface.prefixes) {
            if (!is_under(request.path, prefix)) continue;
            try {
                return serve(surface, prefix, request);
            } catch (const Error& error) {
                Response response = surface.refusal(status_of(error.fault()), error.fault(), error.what());
                if (response.status == 401)
                    response.headers.emplace_back("WWW-Authenticate", R"(Basic realm="Sluice", charset="UTF-8")");
                return response;
            } catch (const std::exception& error) {
                log::error("{} {} failed: {}", request.method, request.path, error.what());
                return surface.refusal(500, Fault::Execution, error.what());
            }
        }
    }
    return surfaces_.front().refusal(404, Fault::NotFound, "No API is served at this path");
}

Response FrontDoor::serve(const Surface& surface, std::string_view prefix, Request& request) {
    check_origin(request);
    Router::Match match = surface.router.match(request.method, std::string_view(request.path).substr(prefix.size()));
    Text user;
    if (!match.route || match.route->needs_sign_in) {
        user = sign_in_.user_of(request.header("Authorization"));
        const std::string_view acting_for = request.header("Sluice-On-Behalf-Of");
        if (!is_utf8(acting_for)) fail(Fault::Invalid, "The header Sluice-On-Behalf-Of is not UTF-8");
        if (!acting_for.empty()) user = acting_for;
    }
    if (!match.route) {
        return surface.refusal(match.path_exists ? 405 : 404, Fault::NotFound,
                               fmt::format("No endpoint {} {}", request.method, request.path));
    }
    const std::string_view scheme = request.header("X-Forwarded-Proto") == "https" ? "https" : "http";
    return match.route->endpoint({request, engine_, std::move(match.arguments),
                                  fmt::format("{}://{}{}", scheme, request.header("Host"), prefix), std::move(user)});
}

/// A browser sends its remembered password with a request from any page, so other sites' pages must be kept out.
void FrontDoor::check_origin(const Request& request) const {
    const std::string_view origin = request.header("Origin");
    if (origin.empty() || request.method == "GET" || request.method == "HEAD" || request.method == "OPTIONS") return;
    const std::size_t separator = origin.find("://");
    if (separator != std::string_view::npos && same_word(origin.substr(separator + 3), request.header("Host"))) return;
    if (std::any_of(origins_.begin(), origins_.end(), [&](const std::string& each) { return same_word(each, origin); }))
        return;
    fail(Fault::Forbidden, "The origin {} may not change anything here. An operator can allow it.", quote(origin));
}

}  // namespace sluice::api
