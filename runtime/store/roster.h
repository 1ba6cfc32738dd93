#pragma once

#include <vector>

#include "runtime/state/roster.h"
#include "runtime/store/database.h"

namespace sluice::runtime::store {

[[nodiscard]] Roster read_roster(Database& database);

/// The few statements, in order, that turn one roster into the other; none if they are equal.
[[nodiscard]] std::vector<Query> change_roster(const Roster& before, const Roster& after);

}  // namespace sluice::runtime::store
