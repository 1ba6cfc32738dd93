#include "runtime/webhooks/events.h"

#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/runs/setup.h"

namespace sluice::runtime {
namespace {

constexpr std::size_t longest_failure = 4000;

JsonWriter within(const Id& instance_id, const Id& definition_id) {
    JsonWriter out;
    out.begin_object().field_or_null("processInstanceId", instance_id);
    out.field_or_null("processDefinitionId", definition_id);
    return out;
}

EngineEvent about(std::string_view type, const Execution& instance, const Text& reason = {}) {
    JsonWriter out = within(instance.id, instance.definition_id);
    out.field("rootProcessInstanceId", instance.root_id).field("businessKey", instance.business_key);
    out.field("name", instance.name).field("startUserId", instance.start_user);
    if (reason) out.field("reason", reason);
    return {type, instance.tenant, out.end_object().take()};
}

EngineEvent about(std::string_view type, const Task& task) {
    JsonWriter out = within(task.instance_id, task.definition_id);
    out.field("taskId", task.id).field_or_null("taskDefinitionKey", task.key).field("name", task.name);
    out.field("assignee", task.assignee).field("dueDate", task.due_date);
    return {type, task.tenant, out.end_object().take()};
}

EngineEvent about(std::string_view type, const Job& job) {
    JsonWriter out = within(job.instance_id, job.definition_id);
    out.field("jobId", job.id).field_or_null("elementId", job.element_id);
    out.field("exceptionMessage", abbreviate(job.failure.value_or(""), longest_failure));
    return {type, job.tenant, out.end_object().take()};
}

/// Null unless the execution is on a long-running step.
const Execution* step_token(const Root& root, const Id& execution_id) {
    const Execution* token = root.executions.find(execution_id);
    return token && token->node && token->node->chain ? token : nullptr;
}

JsonWriter within_step(const Root& root, const Execution& token) {
    JsonWriter out = within(token.instance_id, token.definition_id);
    out.field("runId", run_id_of(root, token)).field("nodeId", token.node->chain->id);
    out.field("nodeName", token.node->chain->name).field("startUserId", root.instance_of(token).start_user);
    return out;
}

void add_step_waiting(std::vector<EngineEvent>& events, const Root& root, const Task& task) {
    const Execution* token = step_token(root, task.execution_id);
    if (!token || task.gone || token->node != token->node->chain->confirm) return;
    JsonWriter out = within_step(root, *token);
    events.push_back({event_types::step_waiting, task.tenant, out.field("taskId", task.id).end_object().take()});
}

void add_step_failed(std::vector<EngineEvent>& events, const Root& root, const Job& job) {
    const Execution* token = step_token(root, job.execution_id);
    if (!token) return;
    JsonWriter out = within_step(root, *token);
    if (const Attempt* attempt = root.attempts.first_of(token->id)) {
        out.field("attempt", attempt->number).field("externalId", attempt->external_id);
    }
    out.field("message", abbreviate(job.failure.value_or(""), longest_failure));
    events.push_back({event_types::step_failed, job.tenant, out.end_object().take()});
}

}  // namespace

std::vector<EngineEvent> events_of(const Root& root) {
    using namespace event_types;
    std::vector<EngineEvent> events;
    for (const auto& [before, after] : root.executions.changes()) {
        if (!before && after->is_instance()) events.push_back(about(instance_started, *after));
    }
    for (const auto& [before, after] : root.tasks.changes()) {
        if (!before) events.push_back(about(task_created, *after));
        if (!before) add_step_waiting(events, root, *after);
        if (after->assignee != (before ? before->assignee : Text())) events.push_back(about(task_assigned, *after));
    }
    for (const PastTask& task : root.closed.tasks) {
        if (!task.cancelled) events.push_back(about(task_completed, task));
    }
    for (const auto& [before, after] : root.jobs.changes()) {
        const bool died =
            !after->gone && after->state == JobState::Dead && !(before && before->state == JobState::Dead);
        if (died) events.push_back(about(job_dead, *after));
        if (died) add_step_failed(events, root, *after);
    }
    for (const PastInstance& past : root.closed.instances) {
        events.push_back(
            about(past.ended_itself() ? instance_completed : instance_cancelled, past, past.delete_reason));
    }
    return events;
}

}  // namespace sluice::runtime
