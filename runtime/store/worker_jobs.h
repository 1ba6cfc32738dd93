#pragma once

#include <vector>

#include "runtime/store/leases.h"

namespace sluice::runtime::store {

/// The oldest jobs of the topic that a worker could lock now. Each looks only in `tenant`, if that is set.
[[nodiscard]] std::vector<LeasedJob> free_worker_jobs(Database& database, std::string_view topic, Time now, int limit,
                                                      const Text& tenant);

[[nodiscard]] std::vector<Id> roots_held_by_worker(Database& database, std::string_view worker, const Text& tenant);

}  // namespace sluice::runtime::store
