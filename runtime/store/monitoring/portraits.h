#pragma once

#include <string>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// What operators see of an instance, as JSON with the names of `/api/v1`.
namespace sluice::runtime::store {

/// An array with a summary of each instance that exists, newest first.
[[nodiscard]] std::string summaries_as_json(Database& database, const std::vector<Id>& instance_ids);

/// An object with the summary, the path taken, the visits and attempts, and all that it waits for, from one snapshot.
/// Empty if there is no such instance.
[[nodiscard]] Text details_as_json(Database& database, const Id& instance_id, const Id& root_id);

}  // namespace sluice::runtime::store
