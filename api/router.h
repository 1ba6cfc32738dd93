#pragma once

#include <functional>
#include <string>
#include <vector>

#include "api/body.h"
#include "api/http/message.h"
#include "bpmn/error.h"
#include "runtime/engine/engine.h"

namespace sluice::api {

/// One request, as an endpoint sees it.
struct Call {
    Request& request;
    runtime::Engine& engine;
    /// The path's `{}` and `*` parts, decoded.
    std::vector<std::string> arguments;
    /// The scheme, host and prefix by which the client reached this API.
    std::string base;
    Text user;

    [[nodiscard]] const std::string& id() const { return arguments.front(); }
    [[nodiscard]] Body body() const { return Body(request.body); }
    [[nodiscard]] Text parameter(std::string_view name) const;
    /// A parameter, or else a plain field of a multipart body.
    [[nodiscard]] Text field(std::string_view name) const;
    [[nodiscard]] bool asks(std::string_view name) const;
    [[nodiscard]] runtime::Caller caller() const;
    [[nodiscard]] runtime::store::Database& database() const { return engine.database(); }
};

/// An endpoint translates and nothing more. It reports a refusal by throwing Error.
using Endpoint = std::function<Response(const Call&)>;

/// The endpoints of one API. Read-only once it serves.
class Router {
public:
    struct Route {
        std::string method;
        std::vector<std::string> segments;
        Endpoint endpoint;
        bool needs_sign_in = true;
    };
    struct Match {
        /// Null if there is none.
        const Route* route = nullptr;
        bool path_exists = false;
        std::vector<std::string> arguments;
    };

    /// `pattern` is like `GET runtime/tasks/{}`. A final `*` stands for the rest of the path. The first match wins.
    Route& add(std::string_view pattern, Endpoint endpoint);

    /// `path` is still percent-encoded.
    [[nodiscard]] Match match(std::string_view method, std::string_view path) const;

private:
    std::vector<Route> routes_;
};

/// An API: where it is served, what it serves, and how it says no.
struct Surface {
    std::vector<std::string> prefixes;
    Router router;
    Response (*refusal)(int status, Fault fault, std::string_view message) = nullptr;
};

/// Such as `Not found`.
[[nodiscard]] std::string_view title_of(int status);

}  // namespace sluice::api
