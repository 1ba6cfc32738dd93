#include "compat/flowable/endpoints.h"
#include "compat/flowable/paging.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

void write_worker_job(Shape& out, const runtime::Job& job) {
    write_job(out.nulls({"scopeId", "subScopeId", "scopeDefinitionId", "scopeType"}), job);
}

}  // namespace

void add_workers(Router& router) {
    const store::List<runtime::Job>& jobs = store::jobs(runtime::JobState::External);
    router.add("GET jobs", paged(jobs, write_worker_job));
    router.add("GET jobs/{}", single(jobs, write_worker_job));
}

}  // namespace sluice::flowable
