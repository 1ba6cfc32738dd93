#include "api/v1/rights.h"

#include "api/accounts/cookie.h"
#include "bpmn/value/json_writer.h"
#include "runtime/commands/rights.h"
#include "runtime/commands/users.h"
#include "runtime/store/directory.h"
#include "runtime/store/identity.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;
using runtime::Grant;
using runtime::Privilege;

/// Otherwise a token that expires, or an account that the company disables, could leave behind a way in that lasts.
bool manages_credentials(const Call& call) {
    return !call.by_token && (call.account->password_hash || call.account->has(Privilege::Administrator));
}

void require_password(const Call& call) {
    if (manages_credentials(call)) return;
    if (call.by_token) fail(Fault::Forbidden, "This needs a sign-in with a password, not a token.");
    fail(Fault::Forbidden, "This needs a password that Sluice keeps, not the directory's. Ask an administrator.");
}

Response show_me(const Call& call) {
    JsonWriter out;
    out.begin_object().field("id", call.account->id).key("groups").begin_array();
    for (const runtime::Id& group : store::groups_of(call.database(), call.account->id)) out.value(group);
    out.end_array().key("privileges").begin_array();
    for (std::size_t index = 0; index < runtime::privilege_names.size(); ++index) {
        if (call.account->has(static_cast<Privilege>(index))) out.value(runtime::privilege_names.at(index));
    }
    out.end_array();
    if (call.account->tenant) out.field("tenantId", call.account->tenant);
    if (const Text name = store::name_of_user(call.database(), call.account->id)) out.field("name", name);
    out.field("mayIssueTokens", manages_credentials(call));
    out.field("mayChangePassword", !call.by_token && call.account->password_hash.has_value());
    if (const std::string secret = session_secret(call.request); !secret.empty())
        out.field("csrfToken", csrf_token(secret));
    return Response::json(out.end_object().take());
}

/// A browser may have been left signed in, whereas Basic credentials show the password with each request.
void require_current_password(const Call& call) {
    if (session_secret(call.request).empty()) return;
    const std::string current = call.body().required_text("currentPassword");
    if (!runtime::password_matches(call.account->password_hash.value_or(""), current)) {
        fail(Fault::Forbidden, "The current password is wrong.");
    }
}

Response change_password(const Call& call) {
    require_password(call);
    require_current_password(call);
    runtime::UserUpdate update;
    const std::string password = call.body().required_text("password");
    if (password.empty()) fail(Fault::Invalid, "The password cannot be empty.");
    update.password = password;
    runtime::update_user(call.engine, call.caller(), call.account->id, update);
    return Response::empty(204);
}

Response list_privileges(const Call& call) {
    const std::vector<Grant> grants = store::grants(call.database());
    JsonWriter out;
    out.begin_object().key("privileges").begin_array();
    for (const std::string_view name : runtime::privilege_names) {
        out.begin_object().field("name", name);
        for (const auto& [key, holder] : {std::pair{"users", &Grant::user}, {"groups", &Grant::group}}) {
            out.key(key).begin_array();
            for (const Grant& grant : grants) {
                if (grant.privilege == name && !(grant.*holder).empty()) out.value(grant.*holder);
            }
            out.end_array();
        }
        out.end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

/// PUT grants and DELETE withdraws.
Endpoint granting(runtime::Id Grant::*holder) {
    return [holder](const Call& call) {
        Grant grant{call.id()};
        grant.*holder = call.arguments[1];
        runtime::set_granted(call.engine, call.caller(), grant, call.request.method == "PUT");
        return Response::empty(204);
    };
}

/// Whose tokens are meant: those of the user who signed in, unless an administrator names another.
runtime::Id token_owner(const Call& call, const Text& named) {
    if (named && *named != call.account->id && !call.account->has(Privilege::Administrator)) {
        fail(Fault::Forbidden, "Other users' tokens need the administrator privilege.");
    }
    return named.value_or(call.account->id);
}

JsonWriter& begin_token(JsonWriter& out, const runtime::Token& token) {
    return out.begin_object()
        .field("id", token.id)
        .field("userId", token.user)
        .field("name", token.name)
        .field("createdAt", token.create_time)
        .field("expiresAt", token.expiry);
}

Response issue_token(const Call& call) {
    require_password(call);
    const Body body = call.body();
    const runtime::IssuedToken issued = runtime::issue_token(
        call.engine, call.caller(), token_owner(call, body.text("userId")), body.text("name"), body.time("expiresAt"));
    JsonWriter out;
    Response response =
        Response::json(begin_token(out, issued.token).field("token", issued.secret).end_object().take(), 201);
    response.headers.emplace_back("Cache-Control", "no-store");
    return response;
}

Response list_tokens(const Call& call) {
    JsonWriter out;
    out.begin_object().key("tokens").begin_array();
    for (const runtime::Token& token : store::tokens_of(call.database(), token_owner(call, call.parameter("userId")))) {
        begin_token(out, token).end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

Response revoke_token(const Call& call) {
    const Text owner = call.account->has(Privilege::Administrator) ? Text() : call.account->id;
    runtime::revoke_token(call.engine, call.caller(), call.id(), owner);
    return Response::empty(204);
}

}  // namespace

void add_rights(Router& router) {
    router.add("GET me", show_me).access = Access::User;
    router.add("PUT me/password", change_password).access = Access::User;
    router.add("GET tokens", list_tokens).access = Access::User;
    router.add("POST tokens", issue_token).access = Access::User;
    router.add("DELETE tokens/{}", revoke_token).access = Access::User;
    router.add("GET privileges", list_privileges).access = Access::Administrator;
    for (const std::string method : {"PUT", "DELETE"}) {
        router.add(method + " privileges/{}/users/{}", granting(&Grant::user)).access = Access::Administrator;
        router.add(method + " privileges/{}/groups/{}", granting(&Grant::group)).access = Access::Administrator;
    }
}

}  // namespace sluice::api
