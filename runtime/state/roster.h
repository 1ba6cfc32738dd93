#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "runtime/ids.h"

namespace sluice::runtime {

/// The columns of a user that a sync sets, and then the keys of the user's info that it sets.
inline constexpr std::array<std::string_view, 9> person_fields{
    "firstName", "lastName", "displayName", "email", "tenantId", "manager", "dingtalk", "mobile", "language"};
inline constexpr std::size_t manager_field = 5;
inline constexpr std::size_t first_info_field = manager_field;
inline constexpr std::size_t language_field = 8;
inline constexpr std::array<std::string_view, 2> team_fields{"name", "type"};

/// All users and groups, as far as a sync is concerned. An empty text is no value.
struct Roster {
    struct Person {
        std::array<std::string, person_fields.size()> fields;
        /// Whether a sync has ever named it.
        bool synced = false;

        bool operator==(const Person&) const = default;
    };
    struct Team {
        std::array<std::string, team_fields.size()> fields;
        bool synced = false;
        std::set<Id> members;

        bool operator==(const Team&) const = default;
    };

    std::map<Id, Person> users;
    std::map<Id, Team> groups;
};

}  // namespace sluice::runtime
