#pragma once

#include <cstdint>
#include <string>

#include "runtime/store/lists/list.h"

/// The table sluice_repair_log.
namespace sluice::runtime::store {

struct RepairEntry {
    Id id;
    std::string action;
    Text user, reason;
    /// Empty for a job that belongs to no instance.
    Id instance_id, root_id, definition_id;
    Text business_key;
    std::string node_id;
    /// A JSON array.
    std::string changes;
    Id bulk_id;
    std::string tenant;
    Time time;
};

/// Each member that is set narrows it.
struct RepairLogFilter {
    /// An outermost instance also has the entries of those that it called.
    Text instance_id;
    Text bulk_id, action, user, tenant;
    /// Part of the reason, the business key or the node's id, in any case.
    Text text;
    MaybeTime after, before;
};

[[nodiscard]] Query log_repair(const RepairEntry& entry);
/// Newest first.
[[nodiscard]] Page<RepairEntry> repair_log(Database& database, const RepairLogFilter& filter, std::int64_t start,
                                           std::int64_t size);
/// Also reaches the entries of instances that ended without history.
[[nodiscard]] Query erase_repairs_of(const std::vector<Id>& definition_ids);

}  // namespace sluice::runtime::store
