#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/engine/engine.h"
#include "runtime/repairs/record.h"
#include "runtime/store/dead_letters.h"

/// Getting a failed instance going again. Each repair is logged in its own commit.
namespace sluice::runtime {

using store::RepairSubject;

struct Repair {
    /// `repairs::retry` gives failed jobs new attempts, `repairs::force_pass` sends their tokens on as if they had
    /// succeeded, and `repairs::rewind` goes back to the node.
    std::string action;
    /// A drawn node. When an instance is retried or forced to pass, empty means every node that has failed.
    std::string node_id = {};
    /// Set first, as the failed token sees them.
    NamedValues variables = {};
    /// As in `Rewind`.
    bool all_branches = false;
};

/// Throws Fault::Conflict if nothing has failed there, and Fault::NotFound if the subject's job is no dead letter.
void repair(Engine& engine, const Repairer& by, const RepairSubject& subject, const Repair& request);
/// The same as part of a command.
void repair_in(Command& command, const Repairer& by, const RepairSubject& subject, const Repair& request);

/// Gives each dead letter new attempts, all in one commit.
void revive_jobs(Engine& engine, const Repairer& by, const std::vector<Id>& ids);

struct VariableEdit {
    /// The execution whose own variables they are; empty for the instance.
    Id execution_id;
    NamedValues values;
    std::vector<std::string> removals;
};
void edit_variables(Engine& engine, const Repairer& by, const Id& instance_id, const VariableEdit& edit);

}  // namespace sluice::runtime
