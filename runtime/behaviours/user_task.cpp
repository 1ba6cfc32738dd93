#include "runtime/behaviours/user_task.h"

#include "bpmn/expression/coerce.h"
#include "bpmn/model/built_in.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/handover.h"
#include "runtime/approvals/joins.h"
#include "runtime/approvals/rejection.h"
#include "runtime/behaviours/chains.h"
#include "runtime/behaviours/errors.h"
#include "runtime/behaviours/retry_task.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/links.h"
#include "runtime/interpreter/objects.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {
namespace {

using bpmn::UserTask;

Task describe_task(Run& run, const Execution& token, const UserTask& model) {
    Task task;
    task.id = run.command.new_id();
    task.execution_id = token.id;
    task.instance_id = token.instance_id;
    task.definition_id = token.definition_id;
    task.key = token.activity_id;
    task.tenant = token.tenant;
    task.history = token.history;
    task.create_time = task.update_time = run.command.now();
    task.name = evaluate_label(run, model.name, token);
    task.description = evaluate_label(run, model.description, token);
    task.category = evaluate_label(run, model.category, token);
    task.form_key = evaluate_label(run, model.form_key, token);
    if (const Value due = evaluate(run, model.due_date, token); !due.is_null()) {
        task.due_date = to_time(due, task.create_time, fmt::format("the due date of '{}'", task.key));
    }
    if (const Value priority = evaluate(run, model.priority, token); !priority.is_null()) {
        task.priority = static_cast<int>(bpmn::to_long(priority));
    }
    return task;
}

void link_all(Run& run, const Execution& token, const Task& task, const UserTask::CustomLink& link) {
    for (const std::string& name : bpmn::to_texts(evaluate_flat(run, link.names, token))) {
        if (!name.empty()) link_task(run, task, link.type, link.group ? "" : name, link.group ? name : "");
    }
}

/// An `assignee` takes the place of the people that the model names.
void offer(Run& run, const Execution& token, const Task& task, const UserTask& model,
           const std::string& assignee = {}) {
    const auto person = [&](const bpmn::Expression& expression) {
        Text name = evaluate_text(run, expression, token);
        return name && name->empty() ? Text() : name;
    };
    if (token.node->rules) note_path(run, token, task);
    assign_task(run, task, assignee.empty() ? person(model.assignee) : assignee);
    set_task_owner(run, task, person(model.owner));
    if (assignee.empty()) {
        for (const bpmn::Expression& names : model.candidate_groups)
            link_all(run, token, task, {"candidate", true, names});
        for (const bpmn::Expression& names : model.candidate_users)
            link_all(run, token, task, {"candidate", false, names});
    }
    for (const UserTask::CustomLink& link : model.custom_links) link_all(run, token, task, link);
    notify_task(run, task, "create");
    // A listener of a plain task may have assigned it as the model always does.
    if (!assignee.empty() && !bpmn::approval_of(*token.node)) assign_task(run, task, assignee);
    add_participant(run, task.instance_id, task.assignee);
    cover_absence(run, task);
    if (const Text name = evaluate_text(run, model.id_variable, token))
        set_variable(run, token, *name, Value::string(task.id));
}

}  // namespace

void enter_user_task(Run& run, const Execution& token) {
    if (takes_ballot(token) && !is_skipped(run, token)) return open_step(run, token);
    const auto& model = token.node->as<UserTask>();
    const Task& task = run.root.tasks.insert(describe_task(run, token, model));
    if (!is_skipped(run, token) && !needs_no_confirmation(run, token)) return offer(run, token, task, model);
    run.edit(token).approval.reset();
    archive_task(run, task, Ending::cancellation());
    complete(run, token);
}

const Task& open_task(Run& run, const Execution& token, const std::string& assignee) {
    const UserTask& model = task_model_of(*token.node);
    const Task& task = run.root.tasks.insert(describe_task(run, token, model));
    offer(run, token, task, model, assignee);
    return task;
}

void close_task(Run& run, const Task& task) {
    const Execution* token = run.root.executions.find(task.execution_id);
    if (const Text name = token ? evaluate_text(run, task_model_of(*token->node).completer_variable, *token) : Text()) {
        set_variable(run, *token, *name, text_or_null(run.command.user()));
    }
    try {
        notify_task(run, task, "complete");
    } catch (const ListenerError&) {
        end_task(run, task, {});
        throw;
    }
    if (token && bpmn::beans::is_retry_task(*token->node)) plan_redirection(run, task, *token);
    add_participant(run, task.instance_id, run.command.user());
    end_task(run, task, {});
}

void complete_task(Run& run, const Task& task) {
    const Execution* token = run.root.executions.find(task.execution_id);
    try {
        if (task.approval || (token && token->approval)) return decide(run, task, verdict_of_completion(run, task), {});
        close_task(run, task);
        if (token) complete(run, *token);
    } catch (const ListenerError& error) {
        if (!raise_from_listener(run, *error.at, error)) throw;
    }
}

}  // namespace sluice::runtime
