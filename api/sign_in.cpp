#include "api/sign_in.h"

#include "api/accounts/cookie.h"
#include "bpmn/value/base64.h"
#include "bpmn/value/text.h"
#include "runtime/commands/users.h"
#include "runtime/log.h"
#include "runtime/store/tenants.h"

namespace sluice::api {
namespace {

constexpr std::string_view basic = "Basic ";
constexpr std::string_view bearer = "Bearer ";
constexpr int most_waiting = 128;
constexpr std::size_t most_remembered = 100'000;
constexpr std::size_t longest_id = 64;
/// How long a password still works after the directory has changed or disabled it.
constexpr std::chrono::seconds directory_memory{60};

bool has_scheme(std::string_view authorization, std::string_view scheme) {
    return same_word(authorization.substr(0, scheme.size()), scheme);
}

[[noreturn]] void refuse() { fail(Fault::Unauthenticated, "The user name or the password is wrong"); }

/// A place among the requests whose password is being checked.
class Waiting {
public:
    explicit Waiting(std::atomic<int>& count) : count_(count) {
        if (count >= most_waiting) fail(Fault::Unavailable, "Too many passwords are waiting to be checked");
        ++count;
    }
    ~Waiting() { --count_; }
    Waiting(const Waiting&) = delete;
    Waiting& operator=(const Waiting&) = delete;

private:
    std::atomic<int>& count_;
};

}  // namespace

using runtime::AccountPtr;

SignIn::SignIn(runtime::Engine& engine, const CompanySettings& company) : engine_(engine) {
    if (!company.directory.url.empty()) directory_.emplace(company.directory);
    if (!company.gateway.secret.empty() || !company.gateway.key_file.empty()) gateway_.emplace(company.gateway);
}

bool SignIn::is_token(std::string_view authorization) { return has_scheme(authorization, bearer); }

std::string_view SignIn::challenge(const Request& request) {
    // A Basic challenge would make the browser ask for a password in front of a page that uses tokens or a session.
    if (is_token(request.header("Authorization"))) return R"(Bearer realm="Sluice", error="invalid_token")";
    const bool wants_session = !request.header(csrf_header).empty() || !session_secret(request).empty();
    return wants_session ? R"(Bearer realm="Sluice")" : R"(Basic realm="Sluice", charset="UTF-8")";
}

AccountPtr SignIn::account_of(std::string_view authorization) {
    if (is_token(authorization)) {
        const std::string_view token = trim(authorization.substr(bearer.size()));
        return gateway_ && Gateway::may_have_signed(token) ? by_gateway(token) : by_token(token);
    }
    if (!has_scheme(authorization, basic)) {
        fail(Fault::Unauthenticated, "Sign in with HTTP Basic authentication or a Bearer token");
    }
    const std::string key = runtime::digest(authorization);
    if (AccountPtr account = remembered(key)) return account;

    const std::string credentials = from_base64(authorization.substr(basic.size())).value_or("");
    const std::size_t colon = credentials.find(':');
    if (colon == std::string::npos) refuse();
    const std::string name = printable(credentials.substr(0, colon));
    const std::string password = credentials.substr(colon + 1);
    const AccountPtr account = engine_.catalogue()->account(name);
    const bool is_local = !directory_ || (account && account->password_hash);
    return is_local ? by_hash(key, account, password) : by_directory(key, name, password);
}

runtime::Text SignIn::tenant_of(const runtime::Id& user) {
    // Looking for someone who has no account would cost a query each time.
    const AccountPtr account = has_bound_users() ? engine_.catalogue()->account(printable(user)) : nullptr;
    return account ? account->tenant : std::nullopt;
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

AccountPtr SignIn::by_gateway(std::string_view token) {
    const std::string user = gateway_->user_of(token, engine_.clock().now());
    AccountPtr account = company_account(user);
    if (!account) fail(Fault::Unauthenticated, "{} has no account that the gateway may sign in", quote(user));
    return account;
}

AccountPtr SignIn::by_directory(const std::string& key, const std::string& name, const std::string& password) {
    const Waiting waiting(awaiting_directory_);
    const Time asked = engine_.clock().now();
    const runtime::Text user = directory_->user_of(name, password);
    if (!user) refuse();
    AccountPtr account = company_account(*user);
    if (!account) {
        log::warn("{} has no account that the LDAP directory may sign in", quote(*user));
        refuse();
    }
    remember(key, {*user, std::nullopt, asked + directory_memory});
    return account;
}

AccountPtr SignIn::by_hash(const std::string& key, const AccountPtr& account, const std::string& password) {
    const Waiting waiting(awaiting_hash_);
    const std::lock_guard turn(hashing_);
    if (AccountPtr known = remembered(key)) return known;
    // An unknown name takes as long as a wrong password.
    const AccountPtr checked =
        account && account->password_hash ? account : engine_.catalogue()->account(std::string(runtime::first_user));
    const bool matches = checked && runtime::password_matches(checked->password_hash.value_or(""), password);
    if (!matches || checked != account) refuse();
    remember(key, {account->id, account->password_hash});
    return account;
}

AccountPtr SignIn::company_account(const runtime::Id& user) {
    if (user.empty() || printable(user) != user || utf16_length(user) > longest_id) return nullptr;
    if (same_word(user, runtime::first_user)) return nullptr;
    // An account with a password of its own is local, and a namesake in the company is someone else.
    if (AccountPtr account = engine_.catalogue()->account(user)) return account->password_hash ? nullptr : account;
    // Where people are bound to tenants, a stranger must not be let in unbound.
    return has_bound_users() ? nullptr : std::make_shared<const runtime::Account>(runtime::Account{user});
}

AccountPtr SignIn::remembered(const std::string& key) {
    const std::shared_lock lock(mutex_);
    const auto found = verified_.find(key);
    if (found == verified_.end()) return nullptr;
    const Verified& verified = found->second;
    if (verified.until) return engine_.clock().now() < *verified.until ? company_account(verified.user) : nullptr;
    const AccountPtr current = engine_.catalogue()->account(verified.user);
    return current && current->password_hash == verified.hash ? current : nullptr;
}

void SignIn::remember(const std::string& key, Verified verified) {
    const std::lock_guard lock(mutex_);
    if (verified_.size() >= most_remembered) verified_.clear();
    verified_[key] = std::move(verified);
}

bool SignIn::has_bound_users() {
    const std::int64_t revision = engine_.catalogue()->revision();
    if (revision == bound_at_) return true;
    if (revision == unbound_at_) return false;
    const bool found = runtime::store::has_bound_users(engine_.database());
    (found ? bound_at_ : unbound_at_) = revision;
    return found;
}

}  // namespace sluice::api
