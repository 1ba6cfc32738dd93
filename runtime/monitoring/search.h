#pragma once

#include <vector>

#include "runtime/monitoring/census.h"
#include "runtime/store/monitoring/instances.h"

namespace sluice::runtime {

struct InstancePage {
    /// The latest start first.
    std::vector<Id> ids;
    std::int64_t total = 0;
    /// If not, there are at least `total`, and more than the page reaches to unless the census is incomplete.
    bool total_is_exact = true;
    /// As for Survey.
    bool complete = true;
};

/// Asks an index if the filter has a rare value, and otherwise only those slices that can reach the page.
[[nodiscard]] InstancePage find_instances(Engine& engine, Census& census, const store::InstanceFilter& filter,
                                          int start, int size);

}  // namespace sluice::runtime
