#pragma once

#include <functional>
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
    /// Whether a privilege opens the route to the account, so that it sees more than the user's own.
    bool entitled = false;
    /// The only tenant that the call may see or change, if the account or the acting person is bound to one.
    Text tenant;

    [[nodiscard]] bool is_operator() const { return account && account->has(runtime::Privilege::Operator); }

    /// The tenant to act in, given the one that the request names. Throws Fault::Forbidden if it is bound to another.
    [[nodiscard]] Text tenant_for(const Text& named) const;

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

/// Judges a call, and throws Error unless it may go ahead.
using Check = void (*)(const Call&);

/// Each picks routes by their pattern. Without a method it picks every method, and a final `*` stands for any text.
using Selectors = std::initializer_list<std::string_view>;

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

    /// Opens operators' routes to the holders of a lesser privilege, as far as `check` allows. The first rule counts.
    void entrust(runtime::Privilege privilege, Selectors selectors, Check check = nullptr);
    /// Opens routes to users who lack their privilege, as far as `check` allows. The first rule counts.
    void admit(Check check, Selectors selectors);
    /// Opens routes to calls that are bound to a tenant. Every rule counts, and a route with none is closed to them.
    void confine(Check check, Selectors selectors);

    /// The value of `Call::entitled`.
    [[nodiscard]] bool entitles(const Route& route, const Call& call) const;
    /// Throws Error unless the call's account may use the route, and the call stays in its tenant.
    void authorize(const Route& route, const Call& call) const;

    [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }

    /// `path` is still percent-encoded.
    [[nodiscard]] Match match(std::string_view method, std::string_view path) const;

private:
    struct Rule {
        std::string selector;
        Check check;
        runtime::Privilege privilege = runtime::Privilege::Operator;

        [[nodiscard]] bool covers(const Route& route) const;
    };

    [[nodiscard]] const Rule* trust_in(const Route& route, const Call& call) const;
    void require_privilege(const Route& route, const Call& call) const;
    void require_tenant(const Route& route, const Call& call) const;

    std::vector<Route> routes_;
    std::vector<Rule> trusts_, admissions_, confinements_;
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
