#include "runtime/interpreter/notes.h"

#include "runtime/store/notes.h"
#include "runtime/store/single_row.h"
#include "runtime/store/stored_value.h"

namespace sluice::runtime {

Comment record_comment(Command& command, Comment comment) {
    comment.id = command.new_id();
    comment.user = command.user();
    comment.time = command.now();
    command.also(store::insert_comment(comment));
    return comment;
}

void record_link_event(Run& run, const Link& link, bool added) {
    const Task* task = run.root.tasks.find(link.task_id);
    if (!keeps_links(task ? task->history : run.root.executions.find(link.instance_id)->history)) return;
    const bool of_group = !link.group.empty();
    record_comment(run.command,
                   {.task_id = link.task_id,
                    .instance_id = link.instance_id,
                    .action = fmt::format("{}{}Link", added ? "Add" : "Delete", of_group ? "Group" : "User"),
                    .parts = {of_group ? link.group : link.user, link.type}});
}

void record_detail(Command& command, Detail detail) {
    detail.id = command.new_id();
    detail.time = command.now();
    command.also(store::insert_detail(detail));
    if (store::is_large(detail.value)) command.also(store::save_bytes(detail.id, "detail", detail.value.text()));
}

void record_variable_update(Run& run, const Variable& variable) {
    if (variable.history < HistoryLevel::Full) return;
    const Execution* holder = run.root.executions.find(variable.execution_id);
    record_detail(run.command, {.instance_id = variable.instance_id,
                                .execution_id = variable.execution_id,
                                .task_id = variable.task_id,
                                .activity_instance_id = holder ? activity_instance_of(*holder) : Id(),
                                .of = Detail::Of::VariableUpdate,
                                .name = variable.name,
                                .value = variable.value,
                                .revision = variable.revision - 1});
}

Id activity_instance_of(const Execution& execution) {
    return execution.is_instance() ? Id() : entry_id(execution.instance_id, execution.visit.number);
}

}  // namespace sluice::runtime
