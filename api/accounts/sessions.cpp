#include "api/accounts/sessions.h"

#include "api/accounts/cookie.h"
#include "bpmn/value/base64.h"
#include "runtime/seal.h"
#include "runtime/store/identity.h"
#include "runtime/store/sessions.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;
using runtime::AccountPtr;

constexpr int most_per_user = 100;
constexpr std::string_view basic = "Basic ";

std::string seal_of(std::string_view secret) { return runtime::seal_for(fmt::format("session {}", secret)); }

[[noreturn]] void refuse() { fail(Fault::Unauthenticated, "The session has ended. Sign in again."); }

}  // namespace

std::string Sessions::open(std::string_view user, std::string_view password) {
    const std::string authorization = std::string(basic) + to_base64(fmt::format("{}:{}", user, password));
    const AccountPtr account = sign_in_.account_of(authorization);
    std::string secret = runtime::new_secret();
    // A directory tells that a password has changed only when it is asked again, which takes the password.
    const std::string proof = runtime::sealed(account->password_hash.value_or(authorization), seal_of(secret));
    const Time now = engine_.clock().now();
    store::add_session(engine_.database(), {runtime::digest(secret), account->id, proof, now + session_lifetime}, now,
                       most_per_user);
    return secret;
}

AccountPtr Sessions::account_of(std::string_view secret) {
    const auto session = store::find_session(engine_.database(), runtime::digest(secret), engine_.clock().now());
    if (!session) refuse();
    const std::string proof = runtime::opened(session->proof, seal_of(secret));
    return proof.starts_with(basic) ? by_directory(secret, proof) : by_hash(session->user, proof);
}

void Sessions::close(std::string_view secret) { store::delete_session(engine_.database(), runtime::digest(secret)); }

AccountPtr Sessions::by_directory(std::string_view secret, const std::string& authorization) {
    try {
        return sign_in_.account_of(authorization);
    } catch (const Error& error) {
        if (error.fault() != Fault::Unauthenticated) throw;
        // Trying the old password again and again would lock the person's company account.
        close(secret);
        refuse();
    }
}

AccountPtr Sessions::by_hash(const runtime::Id& user, const std::string& hash) {
    if (AccountPtr known = engine_.catalogue()->account(user); known && known->password_hash == hash) return known;
    // Another node may have opened the session with a password that is too new for this one's catalogue.
    const std::optional<runtime::Account> stored = store::account_of(engine_.database(), user);
    if (!stored || stored->password_hash != hash) refuse();
    return std::make_shared<const runtime::Account>(*stored);
}

}  // namespace sluice::api
