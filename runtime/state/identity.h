#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/state/rows.h"

/// Who may sign in, and what they may do.
namespace sluice::runtime {

/// The first user, who has every privilege and cannot be deleted.
inline constexpr std::string_view first_user = "admin";

enum class Privilege { Administrator, Operator, OnBehalf };
/// By Privilege.
inline constexpr std::array<std::string_view, 3> privilege_names{"administrator", "operator", "on-behalf"};

inline std::string_view name_of(Privilege privilege) { return privilege_names.at(static_cast<std::size_t>(privilege)); }

struct User {
    Id id;
    Text first_name, last_name, display_name, email;
    std::string tenant;
    Id picture_id;
};

struct Group {
    Id id;
    Text name, type;
};

struct Picture {
    std::string media_type, content;
};

/// A privilege given to either a user or a group.
struct Grant {
    std::string privilege;
    Id user, group;
};

/// A Bearer token, without its secret.
struct Token {
    Id id, user;
    Text name;
    Time create_time;
    MaybeTime expiry;
};

/// What signing in needs to know of a user.
struct Account {
    Id id;
    /// Empty if no password signs the user in.
    Text password_hash;
    /// The names of those granted to the user and to the user's groups.
    std::vector<std::string> privileges;

    /// An administrator has them all.
    [[nodiscard]] bool has(Privilege wanted) const {
        return id == first_user || std::any_of(privileges.begin(), privileges.end(), [&](const std::string& name) {
                   return name == name_of(wanted) || name == name_of(Privilege::Administrator);
               });
    }
};

}  // namespace sluice::runtime
