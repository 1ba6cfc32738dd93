#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string>
#include <unordered_map>

#include "api/accounts/directory.h"
#include "api/accounts/gateway.h"
#include "api/http/message.h"
#include "runtime/engine/engine.h"
#include "runtime/state/identity.h"

namespace sluice::api {

/// Checks Basic credentials and Bearer tokens: Sluice's own, and those of a company's directory and gateway. Passwords
/// that were right are remembered, so that only the first request pays for the check. Safe to use from many threads.
class SignIn {
public:
    /// Throws Fault::Invalid for settings that do not go together.
    SignIn(runtime::Engine& engine, const CompanySettings& company);

    /// The account that an `Authorization` header signs in. Throws Fault::Unauthenticated.
    [[nodiscard]] runtime::AccountPtr account_of(std::string_view authorization);

    /// The tenant that a person is bound to, who need have no account.
    [[nodiscard]] runtime::Text tenant_of(const runtime::Id& user);

    [[nodiscard]] static bool is_token(std::string_view authorization);

    /// The `WWW-Authenticate` header with which to refuse a request.
    [[nodiscard]] static std::string_view challenge(const Request& request);

private:
    struct Verified {
        std::string user;
        /// The hash that the password matched. A new password has another.
        runtime::Text hash;
        /// For the directory's word, which has no hash: when to ask again.
        runtime::MaybeTime until;
    };

    runtime::AccountPtr by_token(std::string_view secret);
    runtime::AccountPtr by_gateway(std::string_view token);
    runtime::AccountPtr by_directory(const std::string& key, const std::string& name, const std::string& password);
    runtime::AccountPtr by_hash(const std::string& key, const runtime::AccountPtr& account,
                                const std::string& password);
    /// Null if the company's word does not sign this user in.
    runtime::AccountPtr company_account(const runtime::Id& user);
    runtime::AccountPtr remembered(const std::string& key);
    void remember(const std::string& key, Verified verified);
    bool has_bound_users();

    runtime::Engine& engine_;
    std::optional<Directory> directory_;
    std::optional<Gateway> gateway_;
    std::shared_mutex mutex_;
    /// By a digest of the header.
    std::unordered_map<std::string, Verified> verified_;
    /// One hash at a time, so that wrong passwords take neither every core nor all memory.
    std::mutex hashing_;
    /// Apart, so that a directory that hangs does not lock out the local users.
    std::atomic<int> awaiting_hash_ = 0, awaiting_directory_ = 0;
    /// Catalogue revisions at which some users were bound to a tenant, and at which none were.
    std::atomic<std::int64_t> bound_at_ = -1, unbound_at_ = -1;
};

}  // namespace sluice::api
