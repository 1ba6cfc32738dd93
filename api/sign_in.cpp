#include "api/sign_in.h"

#include "api/http/message.h"
#include "bpmn/value/base64.h"
#include "bpmn/value/text.h"
#include "runtime/commands/users.h"

namespace sluice::api {
namespace {

constexpr std::string_view basic = "Basic ";
constexpr std::string_view bearer = "Bearer ";
constexpr int most_waiting = 128;
constexpr std::size_t most_remembered = 100'000;

bool has_scheme(std::string_view authorization, std::string_view scheme) {
    return same_word(authorization.substr(0, scheme.size()), scheme);
}

[[noreturn]] void refuse() { fail(Fault::Unauthenticated, "The user name or the password is wrong"); }

}  // namespace

using runtime::AccountPtr;

bool SignIn::is_token(std::string_view authorization) { return has_scheme(authorization, bearer); }

std::string_view SignIn::challenge(std::string_view authorization) {
    // A Basic challenge would make the browser ask for a password in front of a page that uses tokens.
    return is_token(authorization) ? R"(Bearer realm="Sluice", error="invalid_token")"
                                   : R"(Basic realm="Sluice", charset="UTF-8")";
}

AccountPtr SignIn::account_of(std::string_view authorization) {
    if (is_token(authorization)) return by_token(trim(authorization.substr(bearer.size())));
    if (!has_scheme(authorization, basic)) {
        fail(Fault::Unauthenticated, "Sign in with HTTP Basic authentication or a Bearer token");
    }
    const std::string key = runtime::digest(authorization);
    if (AccountPtr account = remembered(key)) return account;

    if (waiting_ >= most_waiting) fail(Fault::Unavailable, "Too many passwords are waiting to be checked");
    ++waiting_;
    const std::lock_guard turn(hashing_);
    --waiting_;
    if (AccountPtr account = remembered(key)) return account;
    AccountPtr account = verify(authorization.substr(basic.size()));
    const std::lock_guard lock(mutex_);
    if (verified_.size() >= most_remembered) verified_.clear();
    verified_[key] = {account->id, account->password_hash};
    return account;
}

AccountPtr SignIn::by_token(std::string_view secret) {
    const auto catalogue = engine_.catalogue();
    const auto token = catalogue->token(runtime::digest(secret));
    if (token && token->expiry && *token->expiry <= engine_.clock().now()) {
        fail(Fault::Unauthenticated, "The token has expired");
    }
    AccountPtr account = token ? catalogue->account(token->user) : nullptr;
    if (!account) fail(Fault::Unauthenticated, "The token is wrong or has been revoked");
    return account;
}

AccountPtr SignIn::remembered(const std::string& key) {
    const std::shared_lock lock(mutex_);
    const auto found = verified_.find(key);
    if (found == verified_.end()) return nullptr;
    const AccountPtr current = engine_.catalogue()->account(found->second.user);
    return current && current->password_hash == found->second.hash ? current : nullptr;
}

AccountPtr SignIn::verify(std::string_view encoded) {
    const std::string credentials = from_base64(encoded).value_or("");
    const std::size_t colon = credentials.find(':');
    if (colon == std::string::npos) refuse();
    const auto catalogue = engine_.catalogue();
    AccountPtr account = catalogue->account(printable(credentials.substr(0, colon)));
    // An unknown name takes as long as a wrong password.
    const AccountPtr checked =
        account && account->password_hash ? account : catalogue->account(std::string(runtime::first_user));
    const bool matches =
        checked && runtime::password_matches(checked->password_hash.value_or(""), credentials.substr(colon + 1));
    if (!matches || checked != account) refuse();
    return account;
}

}  // namespace sluice::api
