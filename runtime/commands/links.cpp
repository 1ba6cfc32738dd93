#include "runtime/commands/links.h"

#include "runtime/commands/definitions.h"
#include "runtime/interpreter/links.h"
#include "runtime/interpreter/notes.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {
namespace {

Root& root_of(Command& command, const Link& link) {
    if (!link.instance_id.empty()) return command.instance(link.instance_id).root;
    if (link.task_id.empty()) return command.root(require_definition(command.catalogue(), link.definition_id).id);
    const auto [root, task] = command.task(link.task_id);
    require_active(task, "change the identity links of");
    return root;
}

[[noreturn]] void no_such_link() { fail(Fault::NotFound, "Could not find the requested identity link."); }

/// The assignee and the owner are columns of the task. Returns false for any other link.
bool change_holder(Run& run, const Link& link, bool added) {
    const Task* task = run.root.tasks.find(link.task_id);
    const bool is_assignee = link.type == "assignee";
    if (!task || link.user.empty() || (!is_assignee && link.type != "owner")) return false;
    if (!added && (is_assignee ? task->assignee : task->owner_user) != link.user) no_such_link();
    (is_assignee ? assign_task : set_task_owner)(run, *task, added ? Text(link.user) : Text());
    return true;
}

void remove_link(Run& run, const Link& link) {
    const Link* stored = find_link(run.root, link);
    if (!stored) no_such_link();
    run.root.links.remove(*stored);
}

void change(Engine& engine, Caller caller, const Link& link, bool added) {
    engine.run(std::move(caller), [&](Command& command) {
        Run run(command, root_of(command, link));
        if (!change_holder(run, link, added)) added ? add_link(run, link) : remove_link(run, link);
        if (link.definition_id.empty()) record_link_event(run, link, added);
        run.drain();
    });
}

}  // namespace

void add_identity_link(Engine& engine, Caller caller, const Link& link) {
    change(engine, std::move(caller), link, true);
}

void remove_identity_link(Engine& engine, Caller caller, const Link& link) {
    change(engine, std::move(caller), link, false);
}

}  // namespace sluice::runtime
