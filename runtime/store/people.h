#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

namespace sluice::runtime {

/// A period in which a person's new tasks go to a deputy.
struct Absence {
    std::string deputy;
    Time start, end;
};

/// What approvals need to know of people.
namespace store {

/// The key in a user's info that names their manager.
inline constexpr std::string_view manager_key = "manager";

/// In the order of their ids, and without those who are bound to another tenant, who could not see its tasks.
[[nodiscard]] std::vector<std::string> members_of(Database& database, const std::string& group,
                                                  const std::string& tenant);
/// The managers of those of the users who have one, by user.
[[nodiscard]] std::map<std::string, std::string> managers_of(Database& database, const std::vector<std::string>& users);

/// The id and the name, if there is one, of each user among `ids`, and of the first `limit` whose id or name holds
/// `text`. A tenant, which may be empty, narrows it to that one's users.
[[nodiscard]] std::map<std::string, Text> people_named(Database& database, const std::vector<std::string>& ids,
                                                       const std::string& text, int limit, const Text& tenant);

[[nodiscard]] std::map<std::string, Absence> absences(Database& database);
/// Replaces the user's absence.
[[nodiscard]] Query store_absence(const std::string& user, const Absence& absence);
[[nodiscard]] Query delete_absence(const std::string& user);

}  // namespace store
}  // namespace sluice::runtime
