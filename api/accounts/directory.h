#pragma once

#include <optional>
#include <string>

#include "api/accounts/settings.h"

namespace sluice::api {

/// Checks passwords against an LDAP directory: it searches for the user's entry, and binds as that. Each check has a
/// connection of its own. Safe to use from many threads.
class Directory {
public:
    /// Throws Fault::Invalid, naming the setting that is missing.
    explicit Directory(DirectorySettings settings);

    /// The user's id as the directory spells it. Nothing unless exactly one entry has the name and the directory
    /// accepts its password. Throws Fault::Unavailable if the directory cannot be asked.
    [[nodiscard]] std::optional<std::string> user_of(const std::string& name, const std::string& password) const;

private:
    DirectorySettings settings_;
};

}  // namespace sluice::api
