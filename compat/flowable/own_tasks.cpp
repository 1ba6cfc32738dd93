/// All that a user with no privilege may do in Flowable's API: work on their own tasks, and read their own profile.
#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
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

/// `read_search` narrows these lists to the user's own.
void may_list(const Call& /*call*/) {}

void may_see(const Call& call) { own_task(call, store::tasks(), call.id()); }

void may_see_history(const Call& call) { own_task(call, store::past_tasks(), call.id()); }

/// An owner only watches while the task is with someone else.
void require_held(const Call& call, const Id& id) {
    const Text assignee = own_task(call, store::tasks(), id).assignee;
    if (assignee && assignee != call.user) fail(Fault::Forbidden, "The task '{}' is with someone else.", id);
}

void may_work(const Call& call) { require_held(call, call.id()); }

Id task_of_form(const Text& task_id) {
    if (!task_id) fail(Fault::Forbidden, "Start forms need the operator privilege.");
    return *task_id;
}

void may_see_form(const Call& call) { own_task(call, store::tasks(), task_of_form(call.parameter("taskId"))); }

void may_submit_form(const Call& call) { require_held(call, task_of_form(call.body().text("taskId"))); }

void may_act(const Call& call) {
    may_work(call);
    const Body body = call.body();
    const std::string action = body.text("action").value_or("");
    const Text assignee = body.text("assignee");
    if (action == "complete" || action == "resolve" || action == "unclaim") return;
    if (action == "claim" && (!assignee || assignee == call.user)) return;
    fail(Fault::Forbidden,
         "Without the operator privilege you can only claim a task for yourself, and unclaim, complete or resolve it.");
}

void is_self(const Call& call) {
    if (call.id() != call.user) fail(Fault::Forbidden, "Reading other users needs the operator privilege.");
}

}  // namespace

void admit_to_own_tasks(Router& router) {
    router.admit(may_list, {"GET runtime/tasks", "POST query/tasks", "GET history/historic-task-instances",
                            "POST query/historic-task-instances"});
    router.admit(may_see, {"GET runtime/tasks/{}", "GET runtime/tasks/{}/identitylinks", "GET runtime/tasks/{}/form",
                           "GET runtime/tasks/{}/variables", "GET runtime/tasks/{}/variables/{}",
                           "GET runtime/tasks/{}/variables/{}/data", "POST runtime/tasks/{}/comments"});
    router.admit(may_see_history,
                 {"GET history/historic-task-instances/{}", "GET history/historic-task-instances/{}/variables/{}/data",
                  "GET runtime/tasks/{}/comments", "GET runtime/tasks/{}/comments/{}", "GET runtime/tasks/{}/events",
                  "GET runtime/tasks/{}/events/{}", "GET runtime/tasks/{}/attachments",
                  "GET runtime/tasks/{}/attachments/{}", "GET runtime/tasks/{}/attachments/{}/content"});
    router.admit(may_work, {"POST runtime/tasks/{}/variables", "DELETE runtime/tasks/{}/variables",
                            "PUT runtime/tasks/{}/variables/{}", "DELETE runtime/tasks/{}/variables/{}",
                            "POST runtime/tasks/{}/attachments"});
    router.admit(may_act, {"POST runtime/tasks/{}"});
    router.admit(may_see_form, {"GET form/form-data"});
    router.admit(may_submit_form, {"POST form/form-data"});
    router.admit(is_self, {"GET identity/users/{}", "GET identity/users/{}/picture"});
}

}  // namespace sluice::flowable
