#include "runtime/commands/approvals/actor.h"

#include "bpmn/value/text.h"
#include "runtime/approvals/people.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {

void require_right(Run& run, const Task& task, const Actor& actor, Right right) {
    if (actor.supervises && (right == Right::Arrange || !task.assignee)) return;
    if (includes(holders_of(run, task), actor.caller.user)) return;
    fail(Fault::Forbidden, "The task '{}' is not with {}", task.id, quote(actor.caller.user.value_or("")));
}

void act_on_task(Engine& engine, const Actor& actor, const Id& task_id, Right right,
                 const std::function<void(Run&, const Task&)>& action) {
    engine.run(actor.caller, [&](Command& command) {
        const Found<Task> found = command.task(task_id);
        Run run(command, found);
        require_right(run, found.row, actor, right);
        require_active(found.row, "act on");
        action(run, found.row);
        run.drain();
    });
}

void act_on_instance(Engine& engine, const Actor& actor, const Id& instance_id,
                     const std::function<void(Run&, const Execution&)>& action) {
    engine.run(actor.caller, [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        action(run, found.row);
        run.drain();
    });
}

const Execution& token_of(const Run& run, const Task& task) {
    const Execution* token = run.root.executions.find(task.execution_id);
    if (!token) fail(Fault::Conflict, "The task '{}' belongs to no process instance", task.id);
    return *token;
}

void take_if_free(Run& run, const Task& task) {
    if (!task.assignee) assign_task(run, task, run.command.user());
}

}  // namespace sluice::runtime
