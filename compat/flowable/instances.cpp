#include "runtime/commands/instances.h"

#include "api/v1/repairs.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/executions.h"
#include "runtime/commands/moves.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

void write_single(Shape& out, const runtime::PastInstance& instance) {
    write_instance(out, instance, instance.caller_instance_id, false);
}

runtime::Start read_start(const Call& call) {
    const Body body = call.body();
    runtime::Start start{body.text("processDefinitionId"), body.text("processDefinitionKey"), body.text("message")};
    if (start.definition_id.has_value() + start.definition_key.has_value() + start.message.has_value() != 1) {
        fail(Fault::Invalid, "Exactly one of processDefinitionId, processDefinitionKey or message is required.");
    }
    start.tenant = body.text("tenantId").value_or("");
    if (start.definition_id && !start.tenant.empty()) {
        fail(Fault::Invalid, "TenantId can only be used with either processDefinitionKey or message.");
    }
    start.tenant = call.tenant_for(start.tenant).value_or("");
    if (const Text tenant = body.text("overrideDefinitionTenantId")) start.override_tenant = call.tenant_for(tenant);
    start.name = body.text("name");
    start.business_key = body.text("businessKey");
    start.unique_business_key = body.flag("uniqueBusinessKey");
    start.variables =
        read_values(body, body.objects("startFormVariables").empty() ? "variables" : "startFormVariables");
    start.transients = read_values(body, "transientVariables");
    return start;
}

Response start(const Call& call) {
    const runtime::InstanceState state = runtime::start_instance(call.engine, call.caller(), read_start(call));
    const auto write = [&](Shape& out) {
        write_instance(out, state.instance, {}, state.ended);
        write_start_variables(out, state.instance.id, state.variables);
    };
    return object(call, write, 201);
}

Response change(const Call& call) {
    const Body body = call.body();
    const std::string action = body.text("action").value_or("");
    if (!action.empty() && action != "suspend" && action != "activate") unknown_action(action);
    const runtime::InstanceState state =
        action.empty()
            ? runtime::update_instance(call.engine, call.caller(), call.id(),
                                       {body.text("name"), body.text("businessKey"), body.text("businessStatus")})
            : runtime::suspend_instance(call.engine, call.caller(), call.id(), action == "suspend");
    return object(call, [&](Shape& out) {
        write_instance(out, state.instance, state.caller_instance_id, state.ended, false);
        out.key("variables").raw("[]");
    });
}

}  // namespace

void add_instances(Router& router) {
    router.add("POST runtime/process-instances", start);
    // Flowable names the caller of a single instance, but not in a list.
    add_list(router, paths::instances,
             paged_with_variables(store::instances(), [](Shape& out, const runtime::Execution& instance) {
                 write_instance(out, instance, {}, false);
             }));
    router.add("GET runtime/process-instances/{}", single(store::instances(), without_variables(write_single)));
    router.add("PUT runtime/process-instances/{}", change);
    router.add("DELETE runtime/process-instances/{}", [](const Call& call) {
        runtime::cancel_instances(call.engine, call.caller(), {call.id()}, call.parameter("deleteReason"));
        return Response::empty(204);
    });
    router.add("POST runtime/process-instances/delete", [](const Call& call) {
        const Body body = call.body();
        if (body.text("action") != "delete") unknown_action(body.text("action").value_or(""));
        runtime::cancel_instances(call.engine, call.caller(), body.texts("instanceIds"), body.text("deleteReason"));
        return Response::empty(204);
    });
    router.add("POST runtime/process-instances/{}/evaluate-conditions", [](const Call& call) {
        runtime::evaluate_conditions(call.engine, call.caller(), call.id());
        return Response::empty(200);
    });
    router.add("POST runtime/process-instances/{}/change-state", [](const Call& call) {
        const Body body = call.body();
        runtime::change_state(call.engine, api::repairer_of(call, body), call.id(), body.texts("cancelActivityIds"),
                              body.texts("startActivityIds"));
        return Response::empty(200);
    });
}

}  // namespace sluice::flowable
