#pragma once

#include <string>
#include <vector>

#include "runtime/commands/approvals/actor.h"
#include "runtime/interpreter/variables.h"

/// Going back. Each of these is a rewind, and marks the decisions that it undoes as invalid.
namespace sluice::runtime {

struct ReturnTarget {
    std::string id;
    Text name;
};
/// The user tasks that really led to this one, the latest first.
[[nodiscard]] std::vector<ReturnTarget> return_targets(Engine& engine, const Actor& actor, const Id& task_id);

/// `target` is one of those, or else `previous` or `starter`.
void send_back(Engine& engine, const Actor& actor, const Id& task_id, const std::string& target);

/// Whether `send_back` has anywhere to go from the token's task.
[[nodiscard]] bool can_go_back(Run& run, const Execution& token);

/// Opens the actor's own finished task anew, unless someone after them has acted.
void take_back(Engine& engine, const Actor& actor, const Id& task_id);
/// Only throws what `take_back` would refuse with.
void check_take_back(Engine& engine, const Actor& actor, const Id& task_id);

/// For the starter: cancels all that is open, and gives them a task whose completion resubmits.
void withdraw(Engine& engine, const Actor& actor, const Id& instance_id);
/// Only throws what `withdraw` would refuse with.
void check_withdrawal(Run& run, const Actor& actor, const Execution& instance);
/// Completes that task.
void resubmit(Engine& engine, const Actor& actor, const Id& instance_id, const NamedValues& variables);

}  // namespace sluice::runtime
