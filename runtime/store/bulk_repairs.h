#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/store/dead_letters.h"

/// The tables sluice_bulk_repair and sluice_bulk_repair_item.
namespace sluice::runtime::store {

struct BulkRepair {
    Id id;
    std::string action, node_id;
    bool all_branches = false;
    /// As `pack_values` gives them.
    Text variables;
    Text user, reason;
    /// Set if whoever began it is bound to a tenant.
    Text tenant;
    /// Those of `total` that are in none of the other counts have been repaired.
    int total = 0, pending = 0, failed = 0, skipped = 0;
    bool stopped = false;
    Time create_time;
    MaybeTime end_time;
};

struct BulkItem {
    int number = 0;
    RepairSubject subject;
    Text error;
};

[[nodiscard]] Query open_bulk_repair(const BulkRepair& bulk, const std::vector<RepairSubject>& subjects);
/// Newest first. An id or a tenant narrows it.
[[nodiscard]] Page<BulkRepair> bulk_repairs(Database& database, const Text& id, const Text& tenant, std::int64_t start,
                                            std::int64_t size);
[[nodiscard]] Query stop_bulk_repair(const Id& id);
/// Counts what is still pending as skipped.
[[nodiscard]] Query close_bulk_repair(const Id& id, Time now);

/// The first of those from the number `from` on.
[[nodiscard]] std::vector<BulkItem> pending_items(Database& database, const Id& bulk_id, int from, int limit);
/// Makes the command that commits it run again if the item is no longer pending.
[[nodiscard]] Query finish_item(const Id& bulk_id, int number);
/// Does nothing unless the item is pending.
[[nodiscard]] Query fail_item(const Id& bulk_id, int number, const std::string& error);
[[nodiscard]] Page<BulkItem> failed_items(Database& database, const Id& bulk_id, std::int64_t start, std::int64_t size);

}  // namespace sluice::runtime::store
