#include "runtime/interpreter/tasks.h"

#include "runtime/behaviours/errors.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/links.h"
#include "runtime/store/notes.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

void end_sub_tasks(Run& run, const Task& parent, const Ending& ending) {
    std::vector<Id> ids = store::sub_tasks(run.command.database(), parent.id);
    run.command.take(ids);
    for (const Id& id : ids) {
        Run inner(run.command, run.command.root(id));
        if (const Task* task = inner.root.tasks.find(id)) end_task(inner, *task, Ending::cancellation(ending.reason));
    }
}

/// History reads the present assignee and owner from the task itself, so only replacing one costs a row.
void record_succession(Run& run, const Task& task, const char* type, const Text& former, const Text& next) {
    if (!former || former == next || !keeps_links(task.history)) return;
    const auto record = [&](const std::string& user) {
        const Link link{{{run.command.new_id()}}, type, user, {}, task.id, {}, {}, task.create_time};
        run.command.also(store::insert_former_link(link, run.command.now()));
    };
    record(*former);
    if (!next) record({});
}

}  // namespace

void require_active(const Task& task, std::string_view verb) {
    if (task.suspended) fail(Fault::Conflict, "Cannot {} the task '{}': it is suspended", verb, task.id);
}

const bpmn::UserTask& task_model_of(const Node& node) {
    static const bpmn::UserTask resubmission{.name = bpmn::Expression("Resubmit")};
    return node.kind == Kind::StartEvent ? resubmission : node.as<bpmn::UserTask>();
}

Task& edit_task(Run& run, const Task& task) {
    Task& edited = run.root.tasks.edit(task);
    edited.update_time = run.command.now();
    return edited;
}

void notify_task(Run& run, const Task& task, std::string_view event) {
    const Execution* token = run.root.executions.find(task.execution_id);
    if (token) notify(run, task_model_of(*token->node).listeners, task, event);
}

void assign_task(Run& run, const Task& task, const Text& assignee) {
    if (task.assignee == assignee) return;
    record_succession(run, task, "assignee", task.assignee, assignee);
    edit_task(run, task).assignee = assignee;
    add_participant(run, task.instance_id, assignee);
    notify_task(run, task, "assignment");
}

void set_task_owner(Run& run, const Task& task, const Text& owner) {
    record_succession(run, task, "owner", task.owner_user, owner);
    edit_task(run, task).owner_user = owner;
    add_participant(run, task.instance_id, owner);
}

void link_task(Run& run, const Task& task, std::string type, std::string user, std::string group) {
    Link link;
    link.type = std::move(type);
    link.user = std::move(user);
    link.group = std::move(group);
    link.task_id = task.id;
    add_link(run, std::move(link));
}

void end_task(Run& run, const Task& task, const Ending& ending) {
    try {
        notify_task(run, task, "delete");
    } catch (const ListenerError& error) {
        // Whatever cancels the task cannot stop halfway.
        if (ending.cancelled) throw Breakdown(error);
        archive_task(run, task, ending);
        throw;
    }
    archive_task(run, task, ending);
}

void archive_task(Run& run, const Task& task, const Ending& ending) {
    Root& root = run.root;
    archive_variables(run, task);
    if (root.links.first_of(task.id)) archive_links(run, task.id, root.pack_of(task));
    if (const Execution* token = root.executions.find(task.execution_id)) {
        run.edit(*token).visit.task_id = task.id;
        run.edit(*token).visit.assignee = task.assignee;
        // A withdrawn instance has no task but its starter's, however that one ends.
        if (const Execution& instance = root.instance_of(*token); instance.withdrawn)
            run.edit(instance).withdrawn = false;
    }
    PastTask past{edit_task(run, task)};
    past.end_time = run.command.now();
    past.completed_by = ending.cancelled ? Text() : run.command.user();
    past.delete_reason = ending.reason;
    past.cancelled = ending.cancelled;
    root.closed.tasks.push_back(std::move(past));
    root.tasks.remove(task);
    if (task.sub_tasks > 0) end_sub_tasks(run, task, ending);
}

}  // namespace sluice::runtime
