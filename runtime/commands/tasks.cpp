#include "runtime/commands/tasks.h"

#include "runtime/approvals/handover.h"
#include "runtime/behaviours/user_task.h"
#include "runtime/interpreter/notes.h"
#include "runtime/interpreter/tasks.h"
#include "runtime/store/erasure.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

/// Runs `action` on a task that is not suspended, and then the agenda.
void work_on(Engine& engine, Caller caller, const Id& id, std::string_view verb,
             const std::function<void(Run&, const Task&)>& action) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Task> found = command.task(id);
        require_active(found.row, verb);
        Run run(command, found);
        action(run, found.row);
        run.drain();
    });
}

void adopt(Command& command, const Id& parent_id) {
    if (store::root_of_task(command.database(), parent_id).empty()) return;
    const auto [root, parent] = command.task(parent_id);
    ++root.tasks.edit(parent).sub_tasks;
}

void apply(Run& run, const Task& task, const TaskUpdate& update) {
    Task& edited = edit_task(run, task);
    const auto assign = [](auto& member, const auto& wanted) {
        if (wanted) member = *wanted;
    };
    assign(edited.name, update.name);
    assign(edited.description, update.description);
    assign(edited.category, update.category);
    assign(edited.form_key, update.form_key);
    assign(edited.due_date, update.due_date);
    assign(edited.priority, update.priority);
    assign(edited.delegation, update.delegation);
    if (update.tenant) edited.tenant = update.tenant->value_or("");
    if (update.parent_task_id) edited.parent_task_id = update.parent_task_id->value_or("");
    if (update.parent_task_id && !task.parent_task_id.empty() && task.parent_task_id != task.id) {
        adopt(run.command, task.parent_task_id);
    }
    if (update.owner) set_task_owner(run, task, *update.owner);
    if (update.assignee) note_reassignment(run, task, *update.assignee);
    if (update.assignee) assign_task(run, task, *update.assignee);
}

Task update_in(Command& command, const Id& id, const TaskUpdate& update) {
    const Found<Task> found = command.task(id);
    Run run(command, found);
    apply(run, found.row, update);
    run.drain();
    return found.row;
}

}  // namespace

Task create_task(Engine& engine, Caller caller, const TaskUpdate& fields) {
    return engine.run(std::move(caller), [&](Command& command) {
        Task row;
        row.id = command.new_id();
        row.create_time = command.now();
        row.history = engine.history_level;
        Run run(command, command.new_root(row.id));
        const Task& task = run.root.tasks.insert(std::move(row));
        apply(run, task, fields);
        return task;
    });
}

Task update_task(Engine& engine, Caller caller, const Id& id, const TaskUpdate& update) {
    return engine.run(std::move(caller), [&](Command& command) { return update_in(command, id, update); });
}

std::vector<Task> update_tasks(Engine& engine, Caller caller, const std::vector<Id>& ids, const TaskUpdate& update) {
    return engine.run(std::move(caller), [&](Command& command) {
        std::vector<Id> root_ids;
        root_ids.reserve(ids.size());
        for (const Id& id : ids) root_ids.push_back(store::root_of_task(command.database(), id));
        command.take(root_ids);
        std::vector<Task> tasks;
        tasks.reserve(ids.size());
        for (const Id& id : ids) tasks.push_back(update_in(command, id, update));
        return tasks;
    });
}

void delete_task(Engine& engine, Caller caller, const Id& id, const Text& reason, bool erase_history) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Task> found = command.task(id);
        if (!found.row.execution_id.empty())
            fail(Fault::Forbidden, "Cannot delete a task that is part of a process instance.");
        Run run(command, found);
        end_task(run, found.row, Ending::cancellation(reason));
        if (erase_history) command.also(store::erase_tasks({id}));
    });
}

void erase_task(Engine& engine, Caller caller, const Id& id) {
    engine.run(std::move(caller), [&](Command& command) {
        if (!store::root_of_task(command.database(), id).empty()) {
            fail(Fault::Conflict, "The task '{}' is still open, so its history cannot be deleted", id);
        }
        command.also(store::erase_tasks({id}));
    });
}

void complete_with(Run& run, const Task& task, const Completion& completion) {
    if (task.delegation == Delegation::Pending) {
        fail(Fault::Conflict, "A delegated task cannot be completed, but should be resolved instead.");
    }
    const Holder global = Holder(task).outer(run.root).value_or(task);
    set_variables(run, global, completion.variables);
    set_variables(run, task, completion.local_variables, Reach::Local);
    for (const auto& [name, value] : completion.transients) set_transient(run, global, name, value);
    for (const auto& [name, value] : completion.local_transients) set_transient(run, task, name, value, Reach::Local);
    complete_task(run, task);
}

void complete_task(Engine& engine, Caller caller, const Id& id, const Completion& completion) {
    work_on(engine, std::move(caller), id, "complete",
            [&](Run& run, const Task& task) { complete_with(run, task, completion); });
}

void claim_task(Engine& engine, Caller caller, const Id& id, const Text& assignee) {
    work_on(engine, std::move(caller), id, "claim", [&](Run& run, const Task& task) {
        if (assignee && task.assignee && task.assignee != assignee) {
            fail(Fault::Claimed, "Task '{}' is already claimed by someone else.", id);
        }
        note_reassignment(run, task, assignee);
        Task& edited = edit_task(run, task);
        edited.claim_time = assignee ? MaybeTime(run.command.now()) : std::nullopt;
        edited.claimed_by = assignee;
        if (const Text& user = assignee ? assignee : task.assignee) {
            record_link_event(run, {{}, "assignee", *user, {}, task.id}, assignee.has_value());
        }
        assign_task(run, task, assignee);
    });
}

void delegate_task(Engine& engine, Caller caller, const Id& id, const std::string& assignee) {
    work_on(engine, std::move(caller), id, "delegate", [&](Run& run, const Task& task) {
        note_reassignment(run, task, assignee, actions::delegate);
        edit_task(run, task).delegation = Delegation::Pending;
        if (!task.owner_user) set_task_owner(run, task, task.assignee);
        assign_task(run, task, assignee);
    });
}

void resolve_task(Engine& engine, Caller caller, const Id& id) {
    work_on(engine, std::move(caller), id, "resolve", [](Run& run, const Task& task) {
        note_reassignment(run, task, task.owner_user, actions::reclaim);
        edit_task(run, task).delegation = Delegation::Resolved;
        assign_task(run, task, task.owner_user);
    });
}

}  // namespace sluice::runtime
