#include "compat/flowable/shapes.h"

#include <array>

namespace sluice::flowable {
namespace {

using runtime::MaybeTime;

std::optional<std::int64_t> milliseconds(const MaybeTime& from, const MaybeTime& to) {
    return from && to ? std::optional((*to - *from).count()) : std::nullopt;
}

/// The loader makes up an id with a `#` for a node that was drawn without one.
std::string_view shown_id(std::string_view id) { return id.find('#') == std::string_view::npos ? id : ""; }

void write_span(Shape& out, Time start, const MaybeTime& end) {
    out.field("startTime", start).field("endTime", end).field("durationInMillis", milliseconds(start, end));
}

/// What running and historic instances share.
void write_instance_basics(Shape& out, const runtime::Execution& instance, const Id& caller_id, bool name_definition) {
    const runtime::DefinitionPtr definition =
        name_definition ? out.call.engine.catalogue()->by_id(instance.definition_id) : nullptr;
    out.reference("processDefinition", paths::definitions, instance.definition_id)
        .nulls({"callbackId", "callbackType", "referenceId", "referenceType", "propagatedStageInstanceId"})
        .field("processDefinitionName", definition ? definition->name : Text())
        .field("processDefinitionDescription", definition ? definition->description : Text())
        .field("name", instance.name)
        .field("businessKey", instance.business_key)
        .field("businessStatus", instance.business_status)
        .field("startUserId", instance.start_user)
        .field_or_null("superProcessInstanceId", caller_id)
        .field("tenantId", instance.tenant);
}

/// What open and historic tasks share.
void write_task_basics(Shape& out, const runtime::Task& task) {
    out.reference("processDefinition", paths::definitions, task.definition_id)
        .nulls({"scopeDefinitionId", "scopeId", "subScopeId", "scopeType", "propagatedStageInstanceId"})
        .field("name", task.name)
        .field("description", task.description)
        .field("owner", task.owner_user)
        .field("assignee", task.assignee)
        .field("dueDate", task.due_date)
        .field("claimTime", task.claim_time)
        .field("priority", task.priority)
        .field_or_null("taskDefinitionKey", task.key)
        .field("category", task.category)
        .field("formKey", task.form_key)
        .field("tenantId", task.tenant);
}

}  // namespace

std::string Shape::url(std::string_view collection, std::string_view id) const {
    return std::string(call.base).append("/").append(collection).append("/").append(api::encode_path(id));
}

Shape& Shape::identity(std::string_view collection, std::string_view id) {
    field("id", id).field("url", url(collection, id));
    return *this;
}

Shape& Shape::reference(std::string_view name, std::string_view collection, std::string_view id) {
    field_or_null(std::string(name) + "Id", id)
        .field_or_null(std::string(name) + "Url", id.empty() ? "" : url(collection, id));
    return *this;
}

Shape& Shape::nulls(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) key(name).null();
    return *this;
}

void write_deployment(Shape& out, const runtime::Deployment& deployment) {
    out.identity(paths::deployments, deployment.id)
        .field("name", deployment.name)
        .field("deploymentTime", deployment.time)
        .field("category", deployment.category)
        .field_or_null("parentDeploymentId", deployment.parent_id)
        .field("tenantId", deployment.tenant);
}

void write_definition(Shape& out, const runtime::Definition& definition) {
    const auto resource = [&](const std::string& name) {
        return out.url(paths::deployments, definition.deployment_id + "/resources/" + name);
    };
    out.identity(paths::definitions, definition.id)
        .reference("deployment", paths::deployments, definition.deployment_id)
        .field("key", definition.key)
        .field("version", definition.version)
        .field("name", definition.name)
        .field("description", definition.description)
        .field("tenantId", definition.tenant)
        .field("resource", resource(definition.resource_name))
        .field("diagramResource",
               definition.diagram_resource_name ? Text(resource(*definition.diagram_resource_name)) : Text())
        .field("category", definition.category)
        .field("graphicalNotationDefined", definition.has_diagram)
        .field("suspended", definition.suspended)
        .field("startFormDefined", definition.has_start_form);
}

void write_instance(Shape& out, const runtime::Execution& instance, const Id& caller_id, bool ended,
                    bool name_definition) {
    write_instance_basics(out.identity(paths::instances, instance.id), instance, caller_id, name_definition);
    out.nulls({"activityId"})
        .field("startTime", instance.start_time)
        .field("suspended", instance.suspended)
        .field("ended", ended)
        .field("completed", ended);
}

void write_execution(Shape& out, const runtime::Execution& execution) {
    out.identity(paths::executions, execution.id)
        .reference("parent", paths::executions, execution.parent_id)
        .reference("superExecution", paths::executions, execution.caller_id)
        .reference("processInstance", paths::instances, execution.instance_id)
        .field("suspended", execution.suspended)
        .field_or_null("activityId", shown_id(execution.activity_id))
        .field("tenantId", execution.tenant);
}

void write_task(Shape& out, const runtime::Task& task) {
    constexpr std::array delegations{"", "pending", "resolved"};
    write_task_basics(out.identity(paths::tasks, task.id), task);
    out.reference("parentTask", paths::tasks, task.parent_task_id)
        .reference("execution", paths::executions, task.execution_id)
        .reference("processInstance", paths::instances, task.instance_id)
        .field_or_null("delegationState", delegations.at(static_cast<std::size_t>(task.delegation)))
        .field("createTime", task.create_time)
        .field("suspended", task.suspended);
}

std::string_view collection_of(runtime::JobState state) {
    constexpr std::array collections{"management/jobs", "management/timer-jobs", "management/suspended-jobs",
                                     "management/deadletter-jobs", "jobs"};
    return collections.at(static_cast<std::size_t>(state));
}

void write_job(Shape& out, const runtime::Job& job) {
    out.identity(collection_of(job.state), job.id)
        .reference("processInstance", paths::instances, job.instance_id)
        .reference("processDefinition", paths::definitions, job.definition_id)
        // Flowable ties the job of a migration to no execution.
        .reference("execution", paths::executions,
                   job.handler == runtime::handlers::migration ? Id() : job.execution_id)
        .field("handlerType", job.handler);
    write_job_basics(out, job);
}

void write_job_basics(Shape& out, const runtime::Job& job) {
    out.field("correlationId", job.correlation_id)
        .field_or_null("elementId", job.element_id)
        .field("elementName", job.element_name)
        .field("retries", job.retries)
        .field("exceptionMessage", job.failure)
        .field("dueDate", job.due_date)
        .field("createTime", job.create_time)
        .field("lockOwner", job.lock_owner)
        .field("lockExpirationTime", job.lock_expiry)
        .field("tenantId", job.tenant);
}

void write_subscription(Shape& out, const runtime::Subscription& subscription) {
    out.identity("runtime/event-subscriptions", subscription.id)
        .reference("execution", paths::executions, subscription.execution_id)
        .reference("processInstance", paths::instances, subscription.instance_id)
        .reference("processDefinition", paths::definitions, subscription.definition_id)
        .nulls({"scopeId", "subScopeId", "scopeDefinitionId", "scopeType"})
        .field("eventType", subscription.type)
        .field_or_null("eventName", subscription.name)
        .field_or_null("activityId", subscription.activity_id)
        .field("created", subscription.create_time)
        .field("configuration", subscription.configuration)
        .field("tenantId", subscription.tenant);
}

void write_past_instance(Shape& out, const runtime::PastInstance& instance) {
    write_instance_basics(out.identity(paths::past_instances, instance.id), instance, instance.caller_instance_id,
                          true);
    write_span(out, instance.start_time, instance.end_time);
    out.field_or_null("startActivityId", instance.start_activity_id)
        .field_or_null("endActivityId", instance.end_activity_id)
        .field("deleteReason", instance.delete_reason);
}

void write_past_task(Shape& out, const runtime::PastTask& task) {
    write_task_basics(out.identity(paths::past_tasks, task.id), task);
    write_span(out, task.create_time, task.end_time);
    out.reference("processInstance", paths::past_instances, task.instance_id)
        .field_or_null("executionId", task.execution_id)
        .field_or_null("parentTaskId", task.parent_task_id)
        .field("deleteReason", task.delete_reason)
        .field("workTimeInMillis", milliseconds(task.claim_time, task.end_time));
}

void write_activity(Shape& out, const runtime::store::Activity& activity, std::string_view instances) {
    out.field("id", activity.id);
    out.reference("processDefinition", paths::definitions, activity.definition_id)
        .reference("processInstance", instances, activity.instance_id)
        .field("activityId", activity.activity_id)
        .field("activityName", activity.name)
        .field("activityType", activity.type)
        .field("executionId", activity.execution_id)
        .field_or_null("taskId", activity.task_id)
        .field_or_null("calledProcessInstanceId", activity.called_id)
        .field("assignee", activity.assignee)
        .field("tenantId", activity.tenant);
    write_span(out, activity.start_time, activity.end_time);
}

}  // namespace sluice::flowable
