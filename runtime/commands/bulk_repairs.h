#pragma once

#include <string_view>
#include <vector>

#include "runtime/commands/repairs.h"
#include "runtime/store/bulk_repairs.h"

/// One repair for many subjects. Jobs work through them, so it outlasts its request and a restart. Each subject has a
/// commit of its own and is repaired at most once, and one that fails does not stop the rest.
namespace sluice::runtime {

inline constexpr std::string_view bulk_repair_handler = "sluice-bulk-repair";
inline constexpr int most_in_bulk_repair = 200'000;

/// Returns its id. An instance is rewound once, however many of the subjects are its dead letters.
/// Throws Fault::Conflict if there are no subjects, and Fault::TooLarge if there are too many.
Id begin_bulk_repair(Engine& engine, const Repairer& by, const Text& tenant, std::vector<RepairSubject> subjects,
                     const Repair& request);

/// Throws Fault::NotFound, also if a tenant is given and it is not that tenant's.
[[nodiscard]] store::BulkRepair find_bulk_repair(Engine& engine, const Id& id, const Text& tenant);

/// Leaves out the subjects that have not been begun.
void stop_bulk_repair(Engine& engine, Caller caller, const Id& id);

/// The work of one of those jobs.
void continue_bulk_repair(Command& command, const Job& job);

}  // namespace sluice::runtime
