#include "api/v1/session.h"

#include "api/accounts/cookie.h"
#include "api/confinement.h"
#include "bpmn/value/json_writer.h"
#include "runtime/store/sessions.h"

namespace sluice::api {
namespace {

/// Ends the session that the browser had, and gives it the new one, if any.
Response replace_session(const Call& call, Sessions& sessions, std::string_view secret, bool secure) {
    if (const std::string old = session_secret(call.request); !old.empty()) sessions.close(old);
    const std::string cookie = session_cookie(secret, secure || call.base.starts_with("https:"));
    return {204, {}, {}, {{"Set-Cookie", cookie}}};
}

Response show_mark(const Call& call) {
    JsonWriter out;
    return Response::json(
        out.begin_object().field("mark", runtime::store::change_mark(call.database())).end_object().take());
}

}  // namespace

void add_session(Router& router, Sessions& sessions, bool secure) {
    const auto open = [&sessions, secure](const Call& call) {
        const Body body = call.body();
        const std::string secret = sessions.open(body.required_text("user"), body.required_text("password"));
        return replace_session(call, sessions, secret, secure);
    };
    const auto close = [&sessions, secure](const Call& call) { return replace_session(call, sessions, "", secure); };
    router.add("POST session", open).access = Access::Anyone;
    router.add("DELETE session", close).access = Access::User;
    router.add("GET changes", show_mark).access = Access::User;
    router.confine(confines_itself, {"session", "changes"});
}

}  // namespace sluice::api
