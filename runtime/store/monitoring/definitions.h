#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/state/repository.h"
#include "runtime/store/database.h"

namespace sluice::runtime::store {

/// A definition, with no more than lists show of it.
struct Version {
    Definition definition;
    Time deploy_time;
};

/// Ordered by key and tenant, and then newest first. Each filter that is set must hold.
[[nodiscard]] std::vector<Version> versions_of(Database& database, const Text& key, const Text& tenant);

/// By activity, the median time of the visits that these instances have completed.
[[nodiscard]] std::map<std::string, Duration> median_durations(Database& database, const std::vector<Id>& instance_ids);

}  // namespace sluice::runtime::store
