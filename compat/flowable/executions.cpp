#include "runtime/commands/executions.h"

#include "api/v1/repairs.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/moves.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using runtime::Delivery;

Delivery read_delivery(const Body& body) {
    Delivery delivery{.variables = read_values(body, "variables"),
                      .transients = read_values(body, "transientVariables")};
    const std::string action = body.text("action").value_or("");
    if (action == "signalEventReceived") {
        delivery.form = Delivery::Form::Signal;
        delivery.name = body.required_text("signalName");
    } else if (action == "messageEventReceived") {
        delivery.form = Delivery::Form::Message;
        delivery.name = body.required_text("messageName");
    } else if (action != "trigger" && action != "signal") {
        unknown_action(action);
    }
    return delivery;
}

Response act(const Call& call) {
    const std::optional<runtime::Execution> left =
        runtime::deliver(call.engine, call.caller(), call.id(), read_delivery(call.body()));
    return left ? object(call, [&](Shape& out) { write_execution(out, *left); }) : Response::empty(204);
}

Response signal(const Call& call) {
    const Body body = call.body();
    const runtime::Notice broadcast{body.required_text("signalName"),
                                    call.tenant_for(body.text("tenantId")).value_or(""), read_values(body, "variables"),
                                    body.flag("async")};
    if (broadcast.async && !broadcast.variables.empty())
        fail(Fault::Invalid, "Async signals cannot take variables as payload");
    runtime::broadcast(call.engine, call.caller(), broadcast);
    return Response::empty(broadcast.async ? 202 : 204);
}

Response activities(const Call& call) {
    JsonWriter out;
    out.begin_array();
    for (const std::string& id :
         store::active_activities(call.database(), store::get(call.database(), store::executions(), call.id()))) {
        out.value(id);
    }
    return Response::json(out.end_array().take());
}

}  // namespace

void add_executions(Router& router) {
    add_list(router, paths::executions, paged(store::executions(), write_execution));
    router.add("PUT runtime/executions/{}", act);
    router.add("GET runtime/executions/{}", single(store::executions(), write_execution));
    router.add("GET runtime/executions/{}/activities", activities);
    router.add("POST runtime/executions/{}/change-state", [](const Call& call) {
        const Body body = call.body();
        runtime::move_execution(call.engine, api::repairer_of(call, body), call.id(), body.texts("startActivityIds"));
        return Response::empty(200);
    });
    router.add("POST runtime/signals", signal);
    router.add("PUT runtime/executions", [](const Call& call) {
        const Text action = call.body().text("action");
        if (action != "signalEventReceived") unknown_action(action.value_or(""));
        return signal(call);
    });
    router.add("GET runtime/event-subscriptions", paged(store::subscriptions(), write_subscription));
    router.add("GET runtime/event-subscriptions/{}", single(store::subscriptions(), write_subscription));
}

}  // namespace sluice::flowable
