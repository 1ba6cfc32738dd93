#include "api/front_door.h"

#include <algorithm>

#include "api/accounts/cookie.h"
#include "api/console_files.h"
#include "api/idempotency.h"
#include "bpmn/value/text.h"
#include "runtime/commands/tenants.h"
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

void add_unless_set(Response& response, std::string_view name, std::string_view value) {
    const auto is_named = [&](const auto& header) { return header.first == name; };
    if (std::none_of(response.headers.begin(), response.headers.end(), is_named))
        response.headers.emplace_back(name, value);
}

/// Users' files and drawings share an origin with the console, so a browser must never run them as a page of it.
void protect(const Request& request, Response& response) {
    if (response.content_type.empty()) return;
    response.headers.emplace_back("X-Content-Type-Options", "nosniff");
    if (response.content_type != "application/json") add_unless_set(response, "Content-Security-Policy", "sandbox");
    // A shared cache knows to leave alone only what was asked for with an Authorization header.
    if (!session_secret(request).empty()) add_unless_set(response, "Cache-Control", "no-store");
}

}  // namespace

FrontDoor::FrontDoor(runtime::Engine& engine, std::vector<Surface> surfaces, std::vector<std::string> origins,
                     SignIn& sign_in, Sessions& sessions)
    : engine_(engine),
      surfaces_(std::move(surfaces)),
      origins_(std::move(origins)),
      sign_in_(sign_in),
      sessions_(sessions) {}

Response FrontDoor::answer(Request& request) {
    Response response = dispatch(request);
    protect(request, response);
    origins_.share(request, response);
    return response;
}

Response FrontDoor::dispatch(Request& request) {
    if (request.path == "/health") return health(engine_);
    for (const Surface& surface : surfaces_) {
        for (const std::string& prefix : surface.prefixes) {
            if (!is_under(request.path, prefix)) continue;
            try {
                return serve(surface, prefix, request);
            } catch (const Error& error) {
                Response response = surface.refusal(status_of(error.fault()), error.fault(), error.what());
                if (response.status == 401)
                    response.headers.emplace_back("WWW-Authenticate", SignIn::challenge(request));
                return response;
            } catch (const std::exception& error) {
                log::error("{} {} failed: {}", request.method, request.path, error.what());
                return surface.refusal(500, Fault::Execution, error.what());
            }
        }
    }
    if (std::optional<Response> file = serve_console(request)) return std::move(*file);
    return surfaces_.front().refusal(404, Fault::NotFound, "No API is served at this path");
}

Response FrontDoor::serve(const Surface& surface, std::string_view prefix, Request& request) {
    origins_.check(request);
    if (Origins::is_preflight(request)) return Response::empty(204);
    Router::Match match = surface.router.match(request.method, std::string_view(request.path).substr(prefix.size()));
    const std::string_view scheme = request.header("X-Forwarded-Proto") == "https" ? "https" : "http";
    Call call{request, engine_, std::move(match.arguments),
              fmt::format("{}://{}{}", scheme, request.header("Host"), prefix)};
    if (!match.route || match.route->access != Access::Anyone) sign_in(call);
    if (!match.route) {
        return surface.refusal(match.path_exists ? 405 : 404, Fault::NotFound,
                               fmt::format("No endpoint {} {}", request.method, request.path));
    }
    call.entitled = surface.router.entitles(*match.route, call);
    const runtime::TenantFence::Enclosure enclosure(call.tenant);
    // Rights may depend on what the first request has changed, so a repeat is answered before they are judged.
    return serve_once(call, [&surface, route = match.route](const Call& served) {
        surface.router.authorize(*route, served);
        return route->endpoint(served);
    });
}

void FrontDoor::sign_in(Call& call) {
    const std::string_view authorization = call.request.header("Authorization");
    if (const std::string secret = session_secret(call.request); secret.empty()) {
        call.account = sign_in_.account_of(authorization);
    } else {
        call.account = sessions_.account_of(secret);
        require_csrf_token(call.request, secret);
    }
    call.by_token = SignIn::is_token(authorization);
    call.user = call.account->id;
    call.tenant = call.account->tenant;

    const std::string_view acting_for = call.request.header("Sluice-On-Behalf-Of");
    if (acting_for.empty() || acting_for == call.account->id) return;
    if (!is_utf8(acting_for)) fail(Fault::Invalid, "The header Sluice-On-Behalf-Of is not UTF-8");
    if (!call.account->has(runtime::Privilege::OnBehalf)) {
        fail(Fault::Forbidden, "Acting for others needs the on-behalf privilege, which '{}' lacks.", call.account->id);
    }
    call.user = acting_for;
    call.tenant = call.tenant_for(sign_in_.tenant_of(*call.user));
}

}  // namespace sluice::api
