#pragma once

#include "runtime/engine/engine.h"
#include "runtime/repairs/record.h"

/// Rewinds, and Flowable's change-state. After any move that is accepted, the instance can still end.
/// Each is logged as a repair.
namespace sluice::runtime {

struct Rewind {
    /// A drawn node that is passed, or that a token is at now.
    std::string target;
    /// Also restarts every other unfinished branch from its fork.
    bool all_branches = false;
    bool dry_run = false;
    /// Set on the instance first.
    NamedValues variables = {};
};

/// Drawn tasks, in the order in which they were reached.
struct RewindReport {
    /// Undone.
    std::vector<std::string> reset;
    /// Left running, and left as dead letters.
    std::vector<std::string> kept, failed;
};

/// Throws Fault::Conflict if the instance has not reached the target.
RewindReport rewind(Engine& engine, const Repairer& by, const Id& instance_id, const Rewind& request);
/// The same as part of a command.
RewindReport rewind_in(Run& run, const Repairer& by, const Execution& instance, const Rewind& request);

/// A rewind if every target is passed; otherwise the tokens at `cancel` move to `start`. Throws Fault::Conflict if one
/// of `cancel` holds no token, or if the instance could not end afterwards.
void change_state(Engine& engine, const Repairer& by, const Id& instance_id, const std::vector<std::string>& cancel,
                  const std::vector<std::string>& start);

/// The same for one execution.
void move_execution(Engine& engine, const Repairer& by, const Id& execution_id, const std::vector<std::string>& start);

}  // namespace sluice::runtime
