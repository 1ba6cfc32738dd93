/// What keeps a user who is bound to a tenant in it, in Flowable's APIs. Lists keep to it through `read_search`.
#include "api/confinement.h"
#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"

namespace sluice::flowable {
namespace {

using api::Body;
using api::Call;
using api::path_names;
using api::Text;
using api::Thing;

void require_all(const Call& call, Thing thing, std::string_view list) {
    for (const std::string& id : call.body().texts(list)) require_in_tenant(call, thing, id);
}

void names_instances(const Call& call) { require_all(call, Thing::Execution, "instanceIds"); }

void names_jobs(const Call& call) { require_all(call, Thing::Job, "jobIds"); }

void names_definition(const Call& call) {
    require_in_tenant(call, Thing::Definition, call.body().text("processDefinitionId"));
}

void edits_tasks(const Call& call) {
    require_all(call, Thing::Task, "taskIds");
    require_in_tenant(call, Thing::Task, call.body().text("parentTaskId"));
}

void edits_draft(const Call& call) { require_in_tenant(call, Thing::Deployment, call.body().text("deploymentId")); }

void shows_form(const Call& call) {
    require_in_tenant(call, Thing::Task, call.parameter("taskId"));
    require_in_tenant(call, Thing::Definition, call.parameter("processDefinitionId"));
}

void submits_form(const Call& call) {
    require_in_tenant(call, Thing::Task, call.body().text("taskId"));
    names_definition(call);
}

void migrates(const Call& call) {
    const Body body = call.body();
    const Text target = body.text("toProcessDefinitionId");
    require_in_tenant(call, Thing::Definition, target);
    if (!target && body.text("toProcessDefinitionTenantId") != call.tenant) {
        fail(Fault::Forbidden, "Expected toProcessDefinitionTenantId to be {}.", quote(*call.tenant));
    }
}

void confine_repository(api::Router& router) {
    router.confine(path_names<Thing::Deployment>, {"repository/deployments/{}*"});
    router.confine(path_names<Thing::Definition>, {"repository/process-definitions/{}*"});
    router.confine(path_names<Thing::Draft>, {"repository/models/{}*"});
    router.confine(api::confines_itself,
                   {"repository/deployments", "GET repository/process-definitions", "GET repository/models"});
    router.confine(edits_draft, {"POST repository/models", "PUT repository/models/{}"});
    router.confine(migrates,
                   {"repository/process-definitions/{}/migrate", "repository/process-definitions/{}/batch-migrate",
                    "runtime/process-instances/{}/migrate"});
}

void confine_running_work(api::Router& router) {
    router.confine(path_names<Thing::Execution>, {"runtime/process-instances/{}*", "runtime/executions/{}*"});
    router.confine(path_names<Thing::Task>, {"runtime/tasks/{}*"});
    router.confine(path_names<Thing::Variable>, {"runtime/variable-instances/{}*"});
    router.confine(path_names<Thing::Subscription>, {"runtime/event-subscriptions/{}*"});
    router.confine(api::confines_itself,
                   {"POST query/*", "GET runtime/process-instances", "runtime/executions", "GET runtime/tasks",
                    "GET runtime/variable-instances", "GET runtime/activity-instances",
                    "GET runtime/event-subscriptions", "POST runtime/signals"});
    router.confine(names_definition, {"POST runtime/process-instances", "runtime/process-instances/{}/inject"});
    router.confine(names_instances, {"runtime/process-instances/delete"});
    router.confine(edits_tasks, {"POST runtime/tasks", "PUT runtime/tasks", "PUT runtime/tasks/{}"});
    router.confine(shows_form, {"GET form/form-data"});
    router.confine(submits_form, {"POST form/form-data"});
}

void confine_history(api::Router& router) {
    router.confine(path_names<Thing::Execution>, {"history/historic-process-instances/{}*"});
    router.confine(path_names<Thing::Task>, {"history/historic-task-instances/{}*"});
    router.confine(path_names<Thing::Variable>, {"history/historic-variable-instances/{}*"});
    router.confine(path_names<Thing::Detail>, {"history/historic-detail/{}*"});
    router.confine(names_instances, {"history/historic-process-instances/delete"});
    router.confine(api::confines_itself,
                   {"GET history/historic-process-instances", "GET history/historic-task-instances",
                    "GET history/historic-activity-instances", "GET history/historic-variable-instances",
                    "GET history/historic-detail", "GET history/historic-task-log-entries"});
}

/// Tables, properties and single groups belong to the whole server, so they have no rule.
void confine_management(api::Router& router) {
    router.confine(path_names<Thing::Job>,
                   {"management/jobs/{}*", "management/timer-jobs/{}*", "management/suspended-jobs/{}*",
                    "management/deadletter-jobs/{}*", "management/history-jobs/{}*"});
    router.confine(names_jobs, {"POST management/deadletter-jobs"});
    router.confine(path_names<Thing::Batch>, {"management/batches/{}*"});
    router.confine(path_names<Thing::BatchPart>, {"management/batch-parts/{}*"});
    router.confine(path_names<Thing::User>, {"identity/users/{}*"});
    router.confine(api::confines_itself,
                   {"GET management/engine", "GET management/jobs", "GET management/timer-jobs",
                    "GET management/suspended-jobs", "GET management/deadletter-jobs", "GET management/history-jobs",
                    "GET management/batches", "identity/users", "GET identity/groups"});
}

}  // namespace

void confine_process_api(api::Router& router) {
    confine_repository(router);
    confine_running_work(router);
    confine_history(router);
    confine_management(router);
}

void confine_worker_api(api::Router& router) {
    router.confine(path_names<Thing::Job>, {"acquire/jobs/{}*", "unacquire/jobs/{}", "jobs/{}"});
    router.confine(api::confines_itself, {"acquire/jobs", "unacquire/jobs", "GET jobs"});
}

}  // namespace sluice::flowable
