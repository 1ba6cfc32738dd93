#include "runtime/commands/workers.h"

#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

void write_worker_job(Shape& out, const runtime::Job& job) {
    out.identity("jobs", job.id)
        .nulls({"scopeId", "subScopeId", "scopeDefinitionId", "scopeType"})
        .field("processInstanceId", job.instance_id)
        .field("processDefinitionId", job.definition_id)
        .field("executionId", job.execution_id);
    write_job_basics(out, job);
}

void write_acquired(Shape& out, const runtime::AcquiredJob& acquired) {
    write_worker_job(out, acquired.job);
    out.key("variables");
    write_objects(out, acquired.variables,
                  [](Shape& each, const auto& variable) { write_typed_value(each, variable.first, variable.second); });
}

std::string worker_of(const Body& body) {
    std::string worker = body.required_text("workerId");
    if (worker.empty()) fail(Fault::Invalid, "'workerId' is required");
    return worker;
}

/// An ISO 8601 duration, or a number of seconds, which Flowable's Java clients send.
Text read_duration(const Body& body, std::string_view name) {
    const Text text = body.text(name);
    return text && body.value(name).is_number() ? "PT" + *text + "S" : text;
}

std::string lock_duration(const Body& body) {
    const Text duration = read_duration(body, "lockDuration");
    return duration ? *duration : body.required_text("lockDuration");
}

Response acquire(runtime::WorkerDesk& desk, const Call& call) {
    const Body body = call.body();
    const runtime::Acquisition request{body.required_text("topic"),
                                       worker_of(body),
                                       lock_duration(body),
                                       body.integer("numberOfTasks").value_or(1),
                                       std::chrono::seconds(body.integer("waitSeconds").value_or(0)),
                                       call.tenant};
    const bool of_processes = body.text("scopeType").value_or("bpmn") == "bpmn";
    return objects(
        call, of_processes ? desk.acquire(call.engine, call.caller(), request) : std::vector<runtime::AcquiredJob>(),
        write_acquired);
}

/// An action on the job that the path names, which answers with no content.
api::Endpoint acting(void (*action)(const Call&, const Body&, const std::string& worker)) {
    return [action](const Call& call) {
        const Body body = call.body();
        action(call, body, worker_of(body));
        return Response::empty(204);
    };
}

void complete(const Call& call, const Body& body, const std::string& worker) {
    runtime::finish_worker_job(call.engine, call.caller(), call.id(), worker, {read_values(body, "variables")});
}

void raise_error(const Call& call, const Body& body, const std::string& worker) {
    runtime::finish_worker_job(call.engine, call.caller(), call.id(), worker,
                               {read_values(body, "variables"), body.text("errorCode").value_or("")});
}

void report_failure(const Call& call, const Body& body, const std::string& worker) {
    runtime::fail_worker_job(call.engine, call.caller(), call.id(), worker,
                             {body.text("errorMessage"), body.text("errorDetails"), body.integer("retries"),
                              read_duration(body, "retryTimeout")});
}

void terminate_case(const Call& call, const Body& /*body*/, const std::string& /*worker*/) {
    const runtime::Job job = store::get(call.database(), store::jobs(runtime::JobState::External), call.id());
    fail(Fault::Invalid, "Can only terminate CMMN external jobs. The job '{}' belongs to a process.", job.id);
}

void release(const Call& call, const Body& body, const std::string& worker) {
    call.arguments.empty() ? runtime::release_worker_jobs(call.engine, call.caller(), worker,
                                                          call.tenant_for(body.text("tenantId")), call.tenant)
                           : runtime::release_worker_job(call.engine, call.caller(), call.id(), worker);
}

Response renew(const Call& call) {
    const Body body = call.body();
    const runtime::Job job =
        runtime::renew_worker_lock(call.engine, call.caller(), call.id(), worker_of(body), lock_duration(body));
    return object(call, [&](Shape& out) { write_worker_job(out, job); });
}

}  // namespace

void add_workers(Router& router) {
    router.add("POST acquire/jobs",
               [desk = std::make_shared<runtime::WorkerDesk>()](const Call& call) { return acquire(*desk, call); });
    router.add("POST acquire/jobs/{}/complete", acting(complete));
    router.add("POST acquire/jobs/{}/bpmnError", acting(raise_error));
    router.add("POST acquire/jobs/{}/fail", acting(report_failure));
    router.add("POST acquire/jobs/{}/cmmnTerminate", acting(terminate_case));
    router.add("POST acquire/jobs/{}/renew", renew);
    router.add("POST unacquire/jobs", acting(release));
    router.add("POST unacquire/jobs/{}", acting(release));
    const store::List<runtime::Job>& jobs = store::jobs(runtime::JobState::External);
    router.add("GET jobs", paged(jobs, write_worker_job));
    router.add("GET jobs/{}", single(jobs, write_worker_job));
}

}  // namespace sluice::flowable
