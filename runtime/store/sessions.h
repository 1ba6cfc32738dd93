#pragma once

#include <optional>
#include <string>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// What browsers that are signed in need of the database.
namespace sluice::runtime::store {

struct Session {
    Id id, user;
    std::string proof;
    Time expiry;
};

/// Also drops all expired sessions, and the user's oldest ones beyond `most_per_user`.
void add_session(Database& database, const Session& session, Time now, int most_per_user);
/// Empty if it has expired.
[[nodiscard]] std::optional<Session> find_session(Database& database, const Id& id, Time now);
void delete_session(Database& database, const Id& id);

/// A text that is another after any commit, by any node. It reads no table, and commits do nothing for it.
[[nodiscard]] std::string change_mark(Database& database);

}  // namespace sluice::runtime::store
