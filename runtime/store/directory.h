#pragma once

#include <string>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// Users and groups with all that an administrator wants to see beside them. Each list is `{data, total}` in JSON, in
/// the order of the ids.
namespace sluice::runtime::store {

struct DirectorySearch {
    /// Part of the id, a name or the address, in any case.
    Text text;
    /// Only this one.
    Text id;
    /// Only the members of this group, or the groups of this user.
    Text related;
    /// Only the tenant's users, and the groups that they are in.
    Text tenant;
    int start = 0, size = 0;
};

[[nodiscard]] std::string find_users(Database& database, const DirectorySearch& search);
[[nodiscard]] std::string find_groups(Database& database, const DirectorySearch& search);

/// The display name, or else the first and last name. Empty if there is neither.
[[nodiscard]] Text name_of_user(Database& database, const Id& user);

}  // namespace sluice::runtime::store
