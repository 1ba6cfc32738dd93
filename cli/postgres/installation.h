#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>

namespace sluice::cli {

struct Account {
    uid_t user;
    gid_t group;
};

/// How to run PostgreSQL on this machine.
struct Installation {
    /// The folder that holds `initdb` and `postgres`.
    std::filesystem::path programs;
    /// Set when Sluice runs as root, which PostgreSQL refuses to do.
    std::optional<Account> account;
};

/// The version and owner that the cluster in `folder` needs. If there is no cluster yet, the newest version, and
/// `postgres` or `nobody`. Throws Fault::Unavailable, saying what to install or change.
[[nodiscard]] Installation find_installation(const std::filesystem::path& folder);

}  // namespace sluice::cli
