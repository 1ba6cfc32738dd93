#pragma once

#include "runtime/engine/engine.h"
#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// Each field that is set is changed, perhaps to null.
struct TaskUpdate {
    std::optional<Text> name, description, assignee, owner, category, form_key, parent_task_id, tenant;
    std::optional<MaybeTime> due_date;
    std::optional<int> priority;
    std::optional<Delegation> delegation;
};

/// Makes a task that belongs to no instance.
Task create_task(Engine& engine, Caller caller, const TaskUpdate& fields);
Task update_task(Engine& engine, Caller caller, const Id& id, const TaskUpdate& update);
/// In one commit.
std::vector<Task> update_tasks(Engine& engine, Caller caller, const std::vector<Id>& ids, const TaskUpdate& update);

/// Throws Fault::Forbidden for a task of an instance.
void delete_task(Engine& engine, Caller caller, const Id& id, const Text& reason, bool erase_history);
/// Erases an ended task from history. Throws Fault::Conflict if it is still open.
void erase_task(Engine& engine, Caller caller, const Id& id);

struct Completion {
    NamedValues variables, local_variables, transients, local_transients;
};

/// Completes the task as part of another command, which runs the agenda.
void complete_with(Run& run, const Task& task, const Completion& completion);

// These throw Fault::Conflict if the task is suspended.
void complete_task(Engine& engine, Caller caller, const Id& id, const Completion& completion);
/// An empty assignee gives the task back. Throws Fault::Claimed if someone else has it.
void claim_task(Engine& engine, Caller caller, const Id& id, const Text& assignee);
void delegate_task(Engine& engine, Caller caller, const Id& id, const std::string& assignee);
/// Hands a delegated task back to its owner.
void resolve_task(Engine& engine, Caller caller, const Id& id);

}  // namespace sluice::runtime
