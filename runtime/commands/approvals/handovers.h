#pragma once

#include <optional>

#include "runtime/commands/approvals/actor.h"
#include "runtime/store/people.h"

/// Giving tasks to other people.
namespace sluice::runtime {

void transfer_task(Engine& engine, const Actor& actor, const Id& task_id, const std::string& to);
/// The delegate decides. With `until`, an open task comes back then.
void lend_task(Engine& engine, const Actor& actor, const Id& task_id, const std::string& to, MaybeTime until);
/// For the delegator, the delegate or a supervisor.
void reclaim_task(Engine& engine, const Actor& actor, const Id& task_id);

struct BulkTransfer {
    std::size_t transferred = 0;
    /// The tasks of steps in which the successor has a seat already. They stay where they are.
    std::vector<Id> skipped;
};
/// Moves all of a person's tasks in one commit, with those on hold and those that they have delegated.
/// A tenant narrows it to that one's.
BulkTransfer transfer_all(Engine& engine, const Actor& actor, const std::string& from, const std::string& to,
                          const Text& tenant);

/// Sets or removes the period in which the user's new tasks go to a deputy.
void set_absence(Engine& engine, Caller caller, const std::string& user, const std::optional<Absence>& absence);

}  // namespace sluice::runtime
