/// What a user with no privilege may do with processes in Flowable's API: start those that name them as a starter, and
/// read the instances that they take part in.
#include "api/participants.h"
#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/own_tasks.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/approvals/tampering.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

/// Any other definition is refused just like one that does not exist.
runtime::Definition startable(const Call& call, const Id& id) {
    const store::Search search{.filters = {{"definitionId", Value::string(id)}}, .viewer = call.user};
    store::Page<runtime::Definition> page = store::find(call.database(), store::definitions(), search);
    if (page.rows.empty()) {
        fail(Fault::Forbidden, "You are no starter of this process, or this is not its newest version.");
    }
    return std::move(page.rows.front());
}

void require_starter(const Call& call, const Id& definition_id, const runtime::NamedValues& values) {
    runtime::refuse_tampering_at_start(*call.engine.models().of(startable(call, definition_id)), values);
}

void may_see_definition(const Call& call) { startable(call, call.id()); }

Id definition_to_start(const Call& call, const Body& body) {
    if (const Text id = body.text("processDefinitionId")) return *id;
    const runtime::DefinitionPtr newest = call.engine.catalogue()->newest(
        printable(body.text("processDefinitionKey").value_or("")), call.tenant_for(body.text("tenantId")).value_or(""));
    return newest ? newest->id : Id();
}

void may_start(const Call& call) {
    const Body body = call.body();
    if (body.text("message") || body.text("overrideDefinitionTenantId")) {
        fail(Fault::Forbidden, "Starting by message or in another tenant needs the operator privilege.");
    }
    runtime::NamedValues values;
    for (const char* member : {"variables", "startFormVariables", "transientVariables"}) {
        for (auto& value : read_values(body, member)) values.push_back(std::move(value));
    }
    require_starter(call, definition_to_start(call, body), values);
}

void may_see_form(const Call& call) {
    const Text task_id = call.parameter("taskId");
    task_id ? require_own_task(call, *task_id)
            : void(startable(call, call.parameter("processDefinitionId").value_or("")));
}

void may_submit_form(const Call& call) {
    const Body body = call.body();
    runtime::NamedValues values;
    for (const Body& entry : body.objects("properties")) {
        const Text text = entry.text("value");
        values.emplace_back(entry.required_text("id"), text ? Value::string(*text) : Value());
    }
    const Text task_id = body.text("taskId");
    task_id ? require_writer(call, *task_id, values)
            : require_starter(call, body.text("processDefinitionId").value_or(""), values);
}

}  // namespace

void admit_to_own_instances(Router& router) {
    router.admit(lists_own_rows,
                 {"GET repository/process-definitions", "GET runtime/process-instances", "POST query/process-instances",
                  "GET history/historic-process-instances", "POST query/historic-process-instances"});
    router.admit(may_see_definition,
                 {"GET repository/process-definitions/{}", "GET repository/process-definitions/{}/image",
                  "GET repository/process-definitions/{}/start-form"});
    router.admit(may_start, {"POST runtime/process-instances"});
    router.admit(may_see_form, {"GET form/form-data"});
    router.admit(may_submit_form, {"POST form/form-data"});
    router.admit(
        api::takes_part,
        {"GET runtime/process-instances/{}", "GET runtime/process-instances/{}/diagram",
         "GET runtime/process-instances/{}/variables*", "GET history/historic-process-instances/{}",
         "GET history/historic-process-instances/{}/variables/{}/data",
         "GET history/historic-process-instances/{}/comments*", "POST history/historic-process-instances/{}/comments"});
}

}  // namespace sluice::flowable
