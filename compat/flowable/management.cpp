#include "api/v1/repairs.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/job_run.h"
#include "runtime/commands/jobs.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using runtime::JobState;

void require_action(const Body& body, std::string_view wanted) {
    const std::string action = body.text("action").value_or("");
    if (action != wanted) unknown_action(action);
}

Response act_on_timer(const Call& call) {
    const Body body = call.body();
    if (body.text("action") == "reschedule") {
        const runtime::MaybeTime due = body.time("dueDate");
        if (!due)
            fail(Fault::Invalid,
                 "Invalid reschedule timer action. Reschedule timer actions must have a valid due date.");
        runtime::reschedule_timer(call.engine, call.caller(), call.id(), *due);
    } else {
        require_action(body, "move");
        runtime::hasten_timer(call.engine, call.caller(), call.id());
    }
    return Response::empty(204);
}

Response revive(const Call& call) {
    const Body body = call.body();
    require_action(body, "move");
    runtime::revive_jobs(call.engine, api::repairer_of(call, body),
                         call.arguments.empty() ? body.texts("jobIds") : call.arguments);
    return Response::empty(204);
}

void add_job_table(Router& router, JobState state) {
    const std::string_view collection = collection_of(state);
    router.add(fmt::format("GET {}", collection), paged(store::jobs(state), write_job));
    router.add(fmt::format("GET {}/{{}}", collection), single(store::jobs(state), write_job));
    router.add(fmt::format("DELETE {}/{{}}", collection), [state](const Call& call) {
        runtime::delete_job(call.engine, api::repairer_of(call), call.id(), state);
        return Response::empty(204);
    });
    router.add(fmt::format("GET {}/{{}}/exception-stacktrace", collection), [state](const Call& call) {
        Text failure = store::job_failure(call.database(), state, call.id());
        if (!failure)
            fail(Fault::NotFound, "Could not find a job with id '{}' that has an exception stacktrace.", call.id());
        return Response{200, "text/plain; charset=utf-8", std::move(*failure), {}};
    });
}

/// History is written in the commit that makes it, never by a job, so there is none to show or to run.
void add_history_jobs(Router& router) {
    router.add("GET management/history-jobs", paged(store::history_jobs(), write_job));
    for (const std::string_view method : {"GET", "POST", "DELETE"}) {
        router.add(fmt::format("{} management/history-jobs/{{}}", method), single(store::history_jobs(), write_job));
    }
}

}  // namespace

void add_management(Router& router) {
    add_tables(router);
    add_history_jobs(router);
    router.add("GET management/engine", [](const Call& call) {
        return object(call, [](Shape& out) {
            out.nulls({"resourceUrl", "exception"}).field("name", "Sluice").field("version", SLUICE_VERSION);
        });
    });
    for (const JobState state : store::job_states) {
        if (state != JobState::External) add_job_table(router, state);
    }
    router.add("POST management/jobs/{}", [](const Call& call) {
        require_action(call.body(), "execute");
        runtime::run_job_now(call.engine, call.caller(), call.id());
        return Response::empty(204);
    });
    router.add("POST management/timer-jobs/{}", act_on_timer);
    router.add("POST management/deadletter-jobs/{}", revive);
    router.add("POST management/deadletter-jobs", revive);
}

}  // namespace sluice::flowable
