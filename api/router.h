#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "api/body.h"
#include "api/http/message.h"
#include "bpmn/error.h"
#include "runtime/engine/engine.h"
#include "runtime/state/identity.h"

namespace sluice::api {

/// One request, as an endpoint sees it.
struct Call {
    Request& request;
    runtime::Engine& engine;
    /// The path's `{}` and `*` parts, decoded.
    std::vector<std::string> arguments;
    /// The scheme, host and prefix by which the client reached this API.
    std::string base;
    /// The acting person: whoever signed in, or the one they named in `Sluice-On-Behalf-Of`.
    Text user;
    /// Whoever signed in, and whose privileges count. Null on a route that is open to anyone.
    runtime::AccountPtr account;
    bool by_token = false;

    [[nodiscard]] bool is_operator() const { return account && account->has(runtime::Privilege::Operator); }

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

/// Who may call a route.
enum class Access { Anyone, User, Operator, Administrator };

/// Judges a call by a user who lacks the route's privilege, and throws Fault::Forbidden unless it may go ahead.
using Admission = void (*)(const Call&);

/// The endpoints of one API. Read-only once it serves.
class Router {
public:
    struct Route {
        std::string pattern;
        std::string method;
        std::vector<std::string> segments;
        Endpoint endpoint;
        Access access = Access::Operator;
    };
    struct Match {
        /// Null if there is none.
        const Route* route = nullptr;
        bool path_exists = false;
        std::vector<std::string> arguments;
    };

    /// `pattern` is like `GET runtime/tasks/{}`. A final `*` stands for the rest of the path. The first match wins.
    Route& add(std::string_view pattern, Endpoint endpoint);

    /// Opens the routes with exactly these patterns to users who lack their privilege, as far as `admission` allows.
    void admit(Admission admission, std::initializer_list<std::string_view> patterns);

    /// Throws Fault::Forbidden unless the call's account may use the route.
    void authorize(const Route& route, const Call& call) const;

    /// `path` is still percent-encoded.
    [[nodiscard]] Match match(std::string_view method, std::string_view path) const;

private:
    std::vector<Route> routes_;
    std::map<std::string, Admission> admissions_;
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
