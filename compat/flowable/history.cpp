#include "runtime/commands/history.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/tasks.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/lists/runtime_lists.h"
#include "runtime/store/notes.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

/// A task's own variable hides its instance's.
Response binary_of(const Call& call, const std::vector<Id>& instance_ids, const std::vector<Id>& task_ids) {
    std::optional<Value> found;
    for (const runtime::Variable& variable : store::variables_of(call.database(), instance_ids, task_ids, true)) {
        if (variable.name == call.arguments[1] && (!found || !variable.task_id.empty())) found = variable.value;
    }
    if (!found) fail(Fault::NotFound, "'{}' has no variable named '{}'.", call.id(), call.arguments[1]);
    return binary_content(*found);
}

Response task_binary(const Call& call) {
    const runtime::PastTask task = store::get(call.database(), store::past_tasks(), call.id());
    const std::optional<runtime::Side> scope = read_scope(call.parameter("scope"));
    return binary_of(call, {scope == runtime::Side::Local ? Id() : task.instance_id},
                     {scope == runtime::Side::Global ? Id() : task.id});
}

Response variable_binary(const Call& call) {
    const auto page = store::find(call.database(), store::past_variables(), {{{"id", Value::string(call.id())}}});
    if (page.rows.empty()) fail(Fault::NotFound, "Could not find a variable instance with id '{}'.", call.id());
    return binary_content(page.rows.front().value);
}

Response erase_many(const Call& call) {
    const Body body = call.body();
    if (body.text("action") != "delete") unknown_action(body.text("action").value_or(""));
    const std::vector<Id> ids = body.texts("instanceIds");
    if (ids.empty()) fail(Fault::Invalid, "'instanceIds' is empty");
    runtime::erase_instances(call.engine, call.caller(), ids);
    return Response::empty(204);
}

api::Endpoint paged_activities(const store::List<store::Activity>& list, std::string_view instances) {
    return paged(list, [instances](Shape& out, const store::Activity& row) { write_activity(out, row, instances); });
}

void write_detail(Shape& out, const runtime::Detail& detail) {
    out.reference("processInstance", paths::past_instances, detail.instance_id)
        .reference("task", paths::past_tasks, detail.task_id)
        .field("id", detail.id)
        .field_or_null("executionId", detail.execution_id)
        .field_or_null("activityInstanceId", detail.activity_instance_id)
        .field("time", detail.time)
        .field("revision", detail.revision);
    if (detail.of == runtime::Detail::Of::FormProperty) {
        out.nulls({"variable"}).field("detailType", "formProperty").field("propertyId", detail.name);
        return detail.value.write(out.key("propertyValue"));
    }
    out.nulls({"propertyId", "propertyValue"}).field("detailType", "variableUpdate");
    write_nested_variable(out, detail.name, detail.value, {}, out.url("history/historic-detail", detail.id));
}

void write_log_entry(Shape& out, const runtime::TaskLogEntry& entry) {
    out.nulls({"scopeId", "scopeDefinitionId", "subScopeId", "scopeType"})
        .field("logNumber", entry.number)
        .field("type", entry.type)
        .field("taskId", entry.task_id)
        .field("timeStamp", entry.time)
        .field("userId", entry.user)
        .field("data", entry.data)
        .field_or_null("executionId", entry.execution_id)
        .field_or_null("processInstanceId", entry.instance_id)
        .field_or_null("processDefinitionId", entry.definition_id)
        .field("tenantId", entry.tenant);
}

}  // namespace

void add_history(Router& router) {
    add_list(router, paths::past_instances, paged_with_variables(store::past_instances(), write_past_instance));
    router.add("GET history/historic-process-instances/{}",
               single(store::past_instances(), without_variables(write_past_instance)));
    router.add("DELETE history/historic-process-instances/{}", [](const Call& call) {
        runtime::erase_instances(call.engine, call.caller(),
                                 {store::get(call.database(), store::past_instances(), call.id()).id});
        return Response::empty(204);
    });
    router.add("POST history/historic-process-instances/delete", erase_many);
    router.add("GET history/historic-process-instances/{}/variables/{}/data",
               [](const Call& call) { return binary_of(call, {call.id()}, {}); });

    add_list(router, paths::past_tasks, paged_with_variables(store::past_tasks(), write_past_task));
    router.add("GET history/historic-task-instances/{}",
               single(store::past_tasks(), without_variables(write_past_task)));
    router.add("DELETE history/historic-task-instances/{}", [](const Call& call) {
        runtime::erase_task(call.engine, call.caller(), store::get(call.database(), store::past_tasks(), call.id()).id);
        return Response::empty(204);
    });
    router.add("GET history/historic-task-instances/{}/variables/{}/data", task_binary);

    add_list(router, "history/historic-activity-instances",
             paged_activities(store::activities(), paths::past_instances));
    add_list(router, "runtime/activity-instances", paged_activities(store::running_activities(), paths::instances));
    add_list(router, "history/historic-variable-instances",
             paged(store::past_variables(), [](Shape& out, const runtime::Variable& variable) {
                 write_variable_instance(out, variable, true);
             }));
    router.add("GET history/historic-variable-instances/{}/data", variable_binary);

    add_list(router, "history/historic-detail", paged(store::details(), write_detail));
    router.add("GET history/historic-detail/{}/data", [](const Call& call) {
        return binary_content(store::get(call.database(), store::details(), call.id()).value);
    });
    router.add("GET history/historic-task-log-entries", paged(store::task_log(), write_log_entry));
}

}  // namespace sluice::flowable
