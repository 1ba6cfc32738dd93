/// What a user with no privilege may do in Flowable's API with their own tasks and their own profile.
#include "compat/flowable/own_tasks.h"

#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/approvals/tampering.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

/// Someone else's task is refused just like one that does not exist.
template <typename R>
R own_task(const Call& call, const store::List<R>& list, const Id& id) {
    store::Search search{{{"taskId", Value::string(id)}}};
    search.viewer = call.user;
    store::Page<R> page = store::find(call.database(), list, search);
    if (page.rows.empty()) fail(Fault::Forbidden, "You have no task with id {}.", quote(id));
    return std::move(page.rows.front());
}

void may_see(const Call& call) { require_own_task(call, call.id()); }

void may_see_history(const Call& call) { own_task(call, store::past_tasks(), call.id()); }

void may_work(const Call& call) { require_writer(call, call.id(), {}); }

/// A variable that is local to the task ends with it, so only the others can be tampered with.
void may_write(const Call& call) {
    runtime::NamedValues values;
    const auto add = [&](const Body& each) {
        RestVariable variable = read_variable(each);
        if (variable.scope == runtime::Side::Global) values.emplace_back(variable.name, std::move(variable.value));
    };
    may_work(call);
    if (call.request.method == "DELETE") {
        if (read_scope(call.parameter("scope")) == runtime::Side::Global)
            values.emplace_back(call.arguments[1], Value());
    } else if (!call.request.parts.empty()) {
        if (read_scope(call.field("scope")) == runtime::Side::Global)
            values.emplace_back(call.field("name").value_or(""), Value());
    } else if (call.request.method == "PUT") {
        add(call.body());
    } else {
        for (const Body& each : Body::array(call.request.body)) add(each);
    }
    runtime::refuse_tampering_from_task(call.engine, call.caller(), call.id(), values);
}

/// Here a variable is the instance's unless it says otherwise.
runtime::NamedValues instance_variables_in(const Body& body) {
    runtime::NamedValues values;
    for (const char* member : {"variables", "transientVariables"}) {
        for (const Body& each : body.objects(member)) {
            RestVariable variable = read_variable(each);
            if (variable.scope != runtime::Side::Local) values.emplace_back(variable.name, std::move(variable.value));
        }
    }
    return values;
}

void may_act(const Call& call) {
    const Body body = call.body();
    const std::string action = body.text("action").value_or("");
    const Text assignee = body.text("assignee");
    require_writer(call, call.id(), action == "complete" ? instance_variables_in(body) : runtime::NamedValues());
    if (action == "complete" || action == "resolve" || action == "unclaim") return;
    if (action == "claim" && (!assignee || assignee == call.user)) return;
    fail(Fault::Forbidden,
         "Without the operator privilege you can only claim a task for yourself, and unclaim, complete or resolve it.");
}

void is_self(const Call& call) {
    if (call.id() != call.user) fail(Fault::Forbidden, "Reading other users needs the operator privilege.");
}

}  // namespace

void require_own_task(const Call& call, const Id& id) { own_task(call, store::tasks(), id); }

void require_writer(const Call& call, const Id& id, const runtime::NamedValues& values) {
    // An owner only watches while the task is with someone else.
    const Text assignee = own_task(call, store::tasks(), id).assignee;
    if (assignee && assignee != call.user) fail(Fault::Forbidden, "The task '{}' is with someone else.", id);
    runtime::refuse_tampering_from_task(call.engine, call.caller(), id, values);
}

void admit_to_own_tasks(Router& router) {
    router.admit(lists_own_rows, {"GET runtime/tasks", "POST query/tasks", "GET history/historic-task-instances",
                                  "POST query/historic-task-instances"});
    router.admit(may_see, {"GET runtime/tasks/{}", "GET runtime/tasks/{}/identitylinks", "GET runtime/tasks/{}/form",
                           "GET runtime/tasks/{}/variables", "GET runtime/tasks/{}/variables/{}",
                           "GET runtime/tasks/{}/variables/{}/data", "POST runtime/tasks/{}/comments"});
    router.admit(may_see_history,
                 {"GET history/historic-task-instances/{}", "GET history/historic-task-instances/{}/variables/{}/data",
                  "GET runtime/tasks/{}/comments", "GET runtime/tasks/{}/comments/{}", "GET runtime/tasks/{}/events",
                  "GET runtime/tasks/{}/events/{}", "GET runtime/tasks/{}/attachments",
                  "GET runtime/tasks/{}/attachments/{}", "GET runtime/tasks/{}/attachments/{}/content"});
    router.admit(may_work, {"DELETE runtime/tasks/{}/variables", "POST runtime/tasks/{}/attachments"});
    router.admit(may_write, {"POST runtime/tasks/{}/variables", "PUT runtime/tasks/{}/variables/{}",
                             "DELETE runtime/tasks/{}/variables/{}"});
    router.admit(may_act, {"POST runtime/tasks/{}"});
    router.admit(is_self, {"GET identity/users/{}", "GET identity/users/{}/picture"});
}

}  // namespace sluice::flowable
