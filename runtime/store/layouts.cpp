#include "runtime/store/layouts.h"

#include "bpmn/value/text.h"
#include "runtime/store/stored_value.h"

namespace sluice::runtime::store {
namespace {

constexpr std::size_t short_text = 255;
constexpr std::size_t long_text = 4000;
constexpr std::size_t failure_summary = 2000;

void identity(Fields& walk, Row& row) {
    walk("id_", row.id);
    walk("rev_", row.revision);
}

void history_level(Fields& walk, RecordedRow& row) {
    int level = static_cast<int>(row.history);
    walk("history_level_", level);
    if (walk.reading()) row.history = static_cast<HistoryLevel>(level);
}

/// What ACT_RU_EXECUTION and ACT_HI_PROCINST share.
void instance_fields(Fields& walk, Execution& instance) {
    identity(walk, instance);
    walk("proc_def_id_", instance.definition_id);
    walk("tenant_id_", instance.tenant, short_text);
    walk("start_time_", instance.start_time);
    walk("name_", instance.name, short_text);
    walk("business_key_", instance.business_key, short_text);
    walk("business_status_", instance.business_status, short_text);
    walk("start_user_id_", instance.start_user, short_text);
    walk.nullable("start_act_id_", instance.start_activity_id);
}

/// What ACT_RU_TASK and ACT_HI_TASKINST share.
void task_fields(Fields& walk, Task& task) {
    identity(walk, task);
    walk.nullable("execution_id_", task.execution_id);
    walk.nullable("proc_inst_id_", task.instance_id);
    walk.nullable("proc_def_id_", task.definition_id);
    walk.nullable("parent_task_id_", task.parent_task_id, 64);
    walk.nullable("task_def_key_", task.key);
    walk("tenant_id_", task.tenant, short_text);
    walk("name_", task.name, short_text);
    walk("description_", task.description, long_text);
    walk("assignee_", task.assignee, short_text);
    walk("owner_", task.owner_user, short_text);
    walk("category_", task.category, short_text);
    walk("form_key_", task.form_key, short_text);
    walk("claimed_by_", task.claimed_by, short_text);
    walk("priority_", task.priority);
    walk("due_date_", task.due_date);
    walk("claim_time_", task.claim_time);
    walk("last_updated_time_", task.update_time);
}

std::string_view state_of(const Task& task) {
    if (task.suspended) return "suspended";
    return task.claim_time ? "claimed" : "created";
}

}  // namespace

void fields(Fields& walk, RootRow& root) {
    walk("id_", root.id);
    walk("revision_", root.revision);
    walk("last_number_", root.last_number);
}

void fields(Fields& walk, Blob& blob) {
    walk.derived("id_", blob.id);
    walk.derived("name_", blob.name);
    walk.derived("bytes_", Bytes{blob.content});
}

void fields(Fields& walk, Execution& execution) {
    instance_fields(walk, execution);
    history_level(walk, execution);
    walk("proc_inst_id_", execution.instance_id);
    walk.nullable("parent_id_", execution.parent_id);
    walk.nullable("super_exec_", execution.caller_id);
    walk("root_proc_inst_id_", execution.root_id);
    walk.nullable("act_id_", execution.activity_id);
    walk("is_active_", execution.active);
    walk("is_scope_", execution.scope);
    walk("is_mi_root_", execution.loop_root);
    walk("is_event_scope_", execution.event_scope);
    walk("is_triggered_", execution.triggered);
    walk.suspension(execution.suspended);
    walk("lock_owner_", execution.lock_owner);
    walk("lock_time_", execution.lock_time);
    walk("visit_", execution.visit.number);
    walk("visit_scope_", execution.visit.scope);
    walk("visit_causes_", execution.visit.causes);
    walk("visit_open_", execution.visit.open);
    walk("visit_start_", execution.visit.start);
    walk.nullable("visit_type_", execution.visit.type);
    walk("visit_name_", execution.visit.name);
    walk.nullable("visit_task_", execution.visit.task_id);
    walk("visit_assignee_", execution.visit.assignee);
    walk.nullable("visit_called_", execution.visit.called_id);
    walk("approval_", execution.approval);
    walk("is_withdrawn_", execution.withdrawn);
}

void fields(Fields& walk, Task& task) {
    task_fields(walk, task);
    history_level(walk, task);
    walk("create_time_", task.create_time);
    walk.choice("delegation_", task.delegation, {"", "PENDING", "RESOLVED"});
    walk.suspension(task.suspended);
    walk("sub_task_count_", task.sub_tasks);
    walk.derived("state_", state_of(task));
    walk("outcome_", task.outcome);
    walk("approval_", task.approval);
}

void fields(Fields& walk, Variable& variable) {
    identity(walk, variable);
    history_level(walk, variable);
    walk("name_", variable.name, short_text);
    walk.nullable("execution_id_", variable.execution_id);
    walk.nullable("proc_inst_id_", variable.instance_id);
    walk.nullable("task_id_", variable.task_id);
    walk.nullable("sub_scope_id_", variable.collector_id);
    walk("create_time_", variable.create_time);
    walk("last_updated_time_", variable.update_time);

    StoredValue stored = to_stored(variable.value);
    Text large;
    walk("type_", stored.type);
    walk("long_", stored.number);
    walk("double_", stored.real);
    walk("text_", stored.text);
    walk.loaded(
        "case when t.bytearray_id_ is not null then (select bytes_ from act_ge_bytearray b where b.id_ = "
        "t.bytearray_id_) end",
        large);
    walk.derived("bytearray_id_", Fields::unless_empty(is_large(variable.value) ? variable.id : std::string_view()));
    walk.derived("hash_", search_hash(variable.name, variable.value));
    if (!walk.reading()) return;
    if (large) stored.text = std::move(large);
    variable.value = from_stored(std::move(stored));
}

void fields(Fields& walk, Job& job) {
    identity(walk, job);
    walk.choice("type_", job.type, {"message", "timer", "externalWorker"});
    walk("handler_type_", job.handler);
    walk("handler_cfg_", job.configuration, long_text);
    walk("repeat_", job.repeat, short_text);
    walk("category_", job.category, short_text);
    walk.nullable("element_id_", job.element_id);
    walk("element_name_", job.element_name);
    walk.nullable("execution_id_", job.execution_id);
    walk.nullable("process_instance_id_", job.instance_id);
    walk.nullable("proc_def_id_", job.definition_id);
    walk("correlation_id_", job.correlation_id);
    walk("tenant_id_", job.tenant);
    walk("exclusive_", job.exclusive);
    walk("duedate_", job.due_date);
    walk("create_time_", job.create_time);

    walk.derived("exception_msg_", job.failure ? Text(abbreviate(*job.failure, failure_summary)) : Text());
    walk.loaded("t.exception_msg_", job.failure);
    walk.derived("exception_stack_id_", job.failure ? Text(job.id) : Text());
    walk.derived("custom_values_id_", job.payload ? Text(payload_id(job)) : Text());
    walk.loaded("(select bytes_ from act_ge_bytearray b where b.id_ = t.custom_values_id_)", job.payload);

    job.state == JobState::Dead ? walk.loaded("0", job.retries) : walk("retries_", job.retries);
    if (is_lockable(job.state)) {
        walk("lock_owner_", job.lock_owner);
        walk("lock_exp_time_", job.lock_expiry);
    }
}

void fields(Fields& walk, Subscription& subscription) {
    identity(walk, subscription);
    walk("event_type_", subscription.type);
    walk.nullable("event_name_", subscription.name, short_text);
    walk("activity_id_", subscription.activity_id, 64);
    walk("tenant_id_", subscription.tenant);
    walk("configuration_", subscription.configuration);
    walk.nullable("execution_id_", subscription.execution_id);
    walk.nullable("proc_inst_id_", subscription.instance_id);
    walk("proc_def_id_", subscription.definition_id);
    walk("created_", subscription.create_time);
}

void fields(Fields& walk, Link& link) {
    identity(walk, link);
    history_level(walk, link);
    walk("type_", link.type, short_text);
    walk.nullable("user_id_", link.user, short_text);
    walk.nullable("group_id_", link.group, short_text);
    walk.nullable("task_id_", link.task_id);
    walk.nullable("proc_inst_id_", link.instance_id);
    walk.nullable("proc_def_id_", link.definition_id);
    walk("create_time_", link.create_time);
}

void fields(Fields& walk, Attempt& attempt) {
    walk("async_task_id", attempt.id);
    walk("process_instance_id", attempt.instance_id);
    walk("root_process_instance_id", attempt.root_id);
    walk("execution_id", attempt.execution_id);
    walk("run_id", attempt.run_id, short_text);
    walk("node_id", attempt.node_id);
    walk.nullable("callback_node_id", attempt.callback_node_id);
    walk("executor", attempt.executor);
    walk("status", attempt.status);
    walk("message", attempt.message);
    walk("result_json", attempt.result);
    walk("extra_json", attempt.extra);
    walk("attempt", attempt.number);
    walk("request_json", attempt.request);
    walk("external_id", attempt.external_id);
    walk("log_path", attempt.log);
    walk.derived("is_open", !attempt.gone);
    walk.loaded("not t.is_open", attempt.gone);
    walk("create_time", attempt.create_time);
    walk("update_time", attempt.update_time);
}

void fields(Fields& walk, PastInstance& instance) {
    instance_fields(walk, instance);
    walk("end_time_", instance.end_time);
    walk.nullable("end_act_id_", instance.end_activity_id);
    walk.nullable("super_process_instance_id_", instance.caller_instance_id);
    walk("delete_reason_", instance.delete_reason, long_text);
    walk.loaded("t.suspension_state_ = 2", instance.suspended);
}

void fields(Fields& walk, PastTask& task) {
    task_fields(walk, task);
    walk("start_time_", task.create_time);
    walk("end_time_", task.end_time);
    walk("completed_by_", task.completed_by, short_text);
    walk("delete_reason_", task.delete_reason, long_text);
    walk.derived("outcome_", task.outcome);
    walk.derived("approval_", task.approval);
}

void fields(Fields& walk, LogEntry& entry) {
    walk("id", entry.id);
    walk.nullable("instance_id", entry.instance_id);
    walk.nullable("definition_id", entry.definition_id);
    walk.nullable("task_id", entry.task_id);
    walk.nullable("node_id", entry.node_id);
    walk("node_name", entry.node_name);
    walk("action", entry.action);
    walk("operator", entry.user, short_text);
    walk("targets", entry.targets);
    walk("comment", entry.comment, long_text);
    walk("tenant_id", entry.tenant);
    walk("create_time", entry.time);
    walk.derived("visit", entry.visit);
    walk.loaded("t.valid_flag = 1", entry.valid);
}

void fields(Fields& walk, Activity& activity) {
    walk("id_", activity.id);
    walk("proc_def_id_", activity.definition_id);
    walk("proc_inst_id_", activity.instance_id);
    walk("execution_id_", activity.execution_id);
    walk("task_id_", activity.task_id);
    walk("call_proc_inst_id_", activity.called_id);
    walk("act_id_", activity.activity_id);
    walk("act_type_", activity.type);
    walk("tenant_id_", activity.tenant);
    walk("act_name_", activity.name);
    walk("assignee_", activity.assignee);
    walk("start_time_", activity.start_time);
    walk("end_time_", activity.end_time);
}

void fields(Fields& walk, Deployment& deployment) {
    walk("id_", deployment.id);
    walk("name_", deployment.name);
    walk("category_", deployment.category);
    walk("key_", deployment.key);
    walk("tenant_id_", deployment.tenant);
    walk("parent_deployment_id_", deployment.parent_id);
    walk("deploy_time_", deployment.time);
}

void fields(Fields& walk, Definition& definition) {
    walk("id_", definition.id);
    walk("deployment_id_", definition.deployment_id);
    walk("key_", definition.key);
    walk("tenant_id_", definition.tenant);
    walk("resource_name_", definition.resource_name);
    walk("version_", definition.version);
    walk("name_", definition.name);
    walk("description_", definition.description);
    walk("category_", definition.category);
    walk("dgrm_resource_name_", definition.diagram_resource_name);
    walk("has_start_form_key_", definition.has_start_form);
    walk("has_graphical_notation_", definition.has_diagram);
    walk.suspension(definition.suspended);
}

}  // namespace sluice::runtime::store
