#pragma once

#include <atomic>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <unordered_map>

#include "runtime/engine/engine.h"

namespace sluice::api {

/// Checks Basic credentials. Those that were right are remembered, so that only the first request pays for the
/// password hash. Safe to use from many threads.
class SignIn {
public:
    explicit SignIn(runtime::Engine& engine) : engine_(engine) {}

    /// The user named by an `Authorization` header. Throws Fault::Unauthenticated.
    [[nodiscard]] std::string user_of(std::string_view authorization);

private:
    struct Verified {
        std::string user;
        /// The hash that the password matched. A new password has another.
        std::string hash;
    };

    runtime::Text remembered(const std::string& key);
    Verified verify(std::string_view authorization);

    runtime::Engine& engine_;
    std::shared_mutex mutex_;
    /// By a digest of the header.
    std::unordered_map<std::string, Verified> verified_;
    /// One hash at a time, so that wrong passwords take neither every core nor all memory.
    std::mutex hashing_;
    std::atomic<int> waiting_ = 0;
};

}  // namespace sluice::api
