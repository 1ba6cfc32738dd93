#pragma once

#include <functional>

#include "runtime/engine/engine.h"
#include "runtime/interpreter/run.h"

/// What the verbs of approvals share. Each verb is one command that judges the right to it, acts, and writes the log.
/// One that the actor has no right to throws Fault::Forbidden, and one that the state does not allow Fault::Conflict.
namespace sluice::runtime {

struct Actor {
    Caller caller;
    /// Whether an operator acts in their own name. They may arrange other people's tasks, but not decide them.
    bool supervises = false;
    Text comment;
};

enum class Right { Decide, Arrange };

/// Throws Fault::Forbidden unless the task is with the actor, or is offered to them, or they supervise and the right
/// or a task with no assignee allows that.
void require_right(Run& run, const Task& task, const Actor& actor, Right right);

/// Runs the action on a task that is not on hold, once the right is proved, and then the agenda.
void act_on_task(Engine& engine, const Actor& actor, const Id& task_id, Right right,
                 const std::function<void(Run&, const Task&)>& action);
/// The same for a running instance, whose action judges the right.
void act_on_instance(Engine& engine, const Actor& actor, const Id& instance_id,
                     const std::function<void(Run&, const Execution&)>& action);

/// Throws Fault::Conflict for a task that belongs to no instance.
const Execution& token_of(const Run& run, const Task& task);

/// Gives a task that nobody has yet to the command's user.
void take_if_free(Run& run, const Task& task);

}  // namespace sluice::runtime
