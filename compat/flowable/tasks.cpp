#include "runtime/commands/tasks.h"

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

runtime::TaskUpdate read_update(const Body& body) {
    const auto text = [&](std::string_view name) {
        return body.has(name) ? std::optional<Text>(std::in_place, body.text(name)) : std::nullopt;
    };
    runtime::TaskUpdate update{text("name"),     text("description"), text("assignee"),     text("owner"),
                               text("category"), text("formKey"),     text("parentTaskId"), text("tenantId")};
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

/// The assignee and the owner are columns of the task, and are shown as links.
Response links(const Call& call) {
    const runtime::Task task = store::get(call.database(), store::tasks(), call.id());
    std::vector<runtime::Link> all = store::links_of(call.database(), task.id);
    if (task.assignee) all.push_back({{}, "assignee", *task.assignee});
    if (task.owner_user) all.push_back({{}, "owner", *task.owner_user});
    return objects(call, all, [&](Shape& out, const runtime::Link& link) {
        const std::string who = link.user.empty() ? "groups/" + link.group : "users/" + link.user;
        out.field("url", out.url(paths::tasks, fmt::format("{}/identitylinks/{}/{}", task.id, who, link.type)))
            .field_or_null("user", link.user)
            .field_or_null("group", link.group)
            .field("type", link.type);
    });
}

}  // namespace

void add_tasks(Router& router) {
    add_list(router, paths::tasks, paged_with_variables(store::tasks(), write_task));
    router.add("POST runtime/tasks/{}", act);
    router.add("GET runtime/tasks/{}", single(store::tasks(), without_variables(write_task)));
    router.add("POST runtime/tasks", [](const Call& call) {
        return show(call, runtime::create_task(call.engine, call.caller(), read_update(call.body())), 201);
    });
    router.add("PUT runtime/tasks/{}", [](const Call& call) {
        return show(call, runtime::update_task(call.engine, call.caller(), call.id(), read_update(call.body())), 200);
    });
    router.add("DELETE runtime/tasks/{}", [](const Call& call) {
        runtime::delete_task(call.engine, call.caller(), call.id(), call.parameter("deleteReason"),
                             call.asks("cascadeHistory"));
        return Response::empty(204);
    });
    router.add("GET runtime/tasks/{}/identitylinks", links);
}

}  // namespace sluice::flowable
