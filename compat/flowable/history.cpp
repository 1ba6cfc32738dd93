#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/instances.h"
#include "runtime/commands/tasks.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/lists/runtime_lists.h"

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

}  // namespace

void add_history(Router& router) {
    add_list(router, paths::past_instances, paged_with_variables(store::past_instances(), write_past_instance));
    router.add("GET history/historic-process-instances/{}",
               single(store::past_instances(), without_variables(write_past_instance)));
    router.add("DELETE history/historic-process-instances/{}", [](const Call& call) {
        runtime::erase_instance(call.engine, call.caller(), call.id());
        return Response::empty(204);
    });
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

    add_list(router, "history/historic-activity-instances", paged(store::activities(), write_activity));
    add_list(router, "history/historic-variable-instances",
             paged(store::past_variables(), [](Shape& out, const runtime::Variable& variable) {
                 write_variable_instance(out, variable, true);
             }));
    router.add("GET history/historic-variable-instances/{}/data", variable_binary);
}

}  // namespace sluice::flowable
