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

enum class Privilege { Administrator, Operator, Designer, Worker, OnBehalf };
/// By Privilege.
inline constexpr std::array<std::string_view, 5> privilege_names{"administrator", "operator", "designer", "worker",
                                                                 "on-behalf"};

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
    /// The only tenant that the user sees, if they are bound to one.
    Text tenant;

    /// An administrator has them all, and an operator is a designer and a worker too.
    [[nodiscard]] bool has(Privilege wanted) const {
        const bool operators_have = wanted == Privilege::Designer || wanted == Privilege::Worker;
        return id == first_user || std::any_of(privileges.begin(), privileges.end(), [&](const std::string& name) {
                   return name == name_of(wanted) || name == name_of(Privilege::Administrator) ||
                          (operators_have && name == name_of(Privilege::Operator));
               });
    }
};

}  // namespace sluice::runtime
