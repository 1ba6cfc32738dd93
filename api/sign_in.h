#pragma once

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <unordered_map>

#include "runtime/engine/engine.h"
#include "runtime/state/identity.h"

namespace sluice::api {

/// Checks Basic credentials and Bearer tokens. Credentials that were right are remembered, so that only the first
/// request pays for the password hash. Safe to use from many threads.
class SignIn {
public:
    explicit SignIn(runtime::Engine& engine) : engine_(engine) {}

    /// The account that an `Authorization` header signs in. Throws Fault::Unauthenticated.
    [[nodiscard]] runtime::AccountPtr account_of(std::string_view authorization);

    [[nodiscard]] static bool is_token(std::string_view authorization);

    /// The `WWW-Authenticate` header with which to refuse it.
    [[nodiscard]] static std::string_view challenge(std::string_view authorization);

private:
    struct Verified {
        std::string user;
        /// The hash that the password matched. A new password has another.
        runtime::Text hash;
    };

    runtime::AccountPtr by_token(std::string_view secret);
    runtime::AccountPtr remembered(const std::string& key);
    runtime::AccountPtr verify(std::string_view encoded);

    runtime::Engine& engine_;
    std::shared_mutex mutex_;
    /// By a digest of the header.
    std::unordered_map<std::string, Verified> verified_;
    /// One hash at a time, so that wrong passwords take neither every core nor all memory.
    std::mutex hashing_;
    std::atomic<int> waiting_ = 0;
};

}  // namespace sluice::api
