#include "runtime/commands/tasks.h"

#include <limits>

#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using runtime::Delegation;

Delegation read_delegation(const Text& name) {
    if (!name) return Delegation::None;
    if (api::same_word(*name, "pending")) return Delegation::Pending;
    if (api::same_word(*name, "resolved")) return Delegation::Resolved;
    fail(Fault::Invalid, "Illegal value for delegationState: {}", quote(*name));
}

runtime::TaskUpdate read_update(const Call& call) {
    const Body body = call.body();
    const auto text = [&](std::string_view name) {
        return body.has(name) ? std::optional<Text>(std::in_place, body.text(name)) : std::nullopt;
    };
    runtime::TaskUpdate update{text("name"),     text("description"), text("assignee"),     text("owner"),
                               text("category"), text("formKey"),     text("parentTaskId"), text("tenantId")};
    if (call.tenant) update.tenant = call.tenant_for(body.text("tenantId"));
    if (body.has("dueDate")) update.due_date = body.time("dueDate");
    if (body.has("priority")) update.priority = body.integer("priority").value_or(0);
    if (body.has("delegationState")) update.delegation = read_delegation(body.text("delegationState"));
    return update;
}

runtime::Completion read_completion(const Body& body) {
    runtime::Completion completion;
    const auto read = [&](std::string_view member, runtime::NamedValues& global, runtime::NamedValues& local) {
        for (const Body& each : body.objects(member)) {
            RestVariable variable = read_variable(each);
            (variable.scope == runtime::Side::Local ? local : global)
                .emplace_back(std::move(variable.name), std::move(variable.value));
        }
    };
    read("variables", completion.variables, completion.local_variables);
    read("transientVariables", completion.transients, completion.local_transients);
    return completion;
}

Response act(const Call& call) {
    const Body body = call.body();
    const std::string action = body.text("action").value_or("");
    if (action == "complete") {
        runtime::complete_task(call.engine, call.caller(), call.id(), read_completion(body));
    } else if (action == "claim" || action == "unclaim") {
        runtime::claim_task(call.engine, call.caller(), call.id(), action == "claim" ? body.text("assignee") : Text());
    } else if (action == "delegate") {
        runtime::delegate_task(call.engine, call.caller(), call.id(), body.required_text("assignee"));
    } else if (action == "resolve") {
        runtime::resolve_task(call.engine, call.caller(), call.id());
    } else {
        unknown_action(action);
    }
    return Response::empty(200);
}

Response show(const Call& call, const runtime::Task& task, int status) {
    return object(
        call, [&](Shape& out) { without_variables(write_task)(out, task); }, status);
}

Response update_many(const Call& call) {
    const Body body = call.body();
    if (body.value("taskIds").is_null()) fail(Fault::Invalid, "taskIds can not be null for bulk update tasks requests");
    const auto tasks = runtime::update_tasks(call.engine, call.caller(), body.texts("taskIds"), read_update(call));
    return object(call, [&](Shape& out) {
        out.key("data");
        write_objects(out, tasks, without_variables(write_task));
        out.field("total", 0).field("start", 0).field("size", 0).key("sort").null().key("order").null();
    });
}

Response sub_tasks(const Call& call) {
    const runtime::Task parent = store::get(call.database(), store::tasks(), call.id());
    const store::Search all{.filters = {{"parentTaskId", Value::string(parent.id)}},
                            .size = std::numeric_limits<int>::max(),
                            .tenant = call.tenant};
    return objects(call, store::find(call.database(), store::tasks(), all).rows, without_variables(write_task));
}

}  // namespace

void add_tasks(Router& router) {
    add_list(router, paths::tasks, paged_with_variables(store::tasks(), write_task));
    router.add("POST runtime/tasks/{}", act);
    router.add("GET runtime/tasks/{}", single(store::tasks(), without_variables(write_task)));
    router.add("POST runtime/tasks", [](const Call& call) {
        return show(call, runtime::create_task(call.engine, call.caller(), read_update(call)), 201);
    });
    router.add("PUT runtime/tasks/{}", [](const Call& call) {
        return show(call, runtime::update_task(call.engine, call.caller(), call.id(), read_update(call)), 200);
    });
    router.add("DELETE runtime/tasks/{}", [](const Call& call) {
        runtime::delete_task(call.engine, call.caller(), call.id(), call.parameter("deleteReason"),
                             call.asks("cascadeHistory"));
        return Response::empty(204);
    });
    router.add("PUT runtime/tasks", update_many);
    router.add("GET runtime/tasks/{}/subtasks", sub_tasks);
}

}  // namespace sluice::flowable
