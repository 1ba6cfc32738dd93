#pragma once

#include <vector>

#include "runtime/store/leases.h"

namespace sluice::runtime::store {

/// The oldest jobs of the topic that a worker could lock now.
[[nodiscard]] std::vector<LeasedJob> free_worker_jobs(Database& database, std::string_view topic, Time now, int limit);

[[nodiscard]] std::vector<Id> roots_held_by_worker(Database& database, std::string_view worker);

}  // namespace sluice::runtime::store
