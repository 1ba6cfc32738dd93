#include "compat/flowable/endpoints.h"

#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"

namespace sluice::flowable {
namespace {

api::Response refusal(int status, Fault fault, std::string_view message) {
    JsonWriter out;
    out.begin_object().field("message", fault == Fault::Claimed ? "Task was already claimed" : api::title_of(status));
    return api::Response::json(out.field("exception", message).end_object().take(), status);
}

}  // namespace

void unknown_action(std::string_view action) { fail(Fault::Invalid, "Invalid action: {}.", quote(action)); }

api::Surface worker_api() {
    api::Surface surface{{"/external-job-api", "/flowable-rest/external-job-api"}, {}, refusal};
    add_workers(surface.router);
    surface.router.entrust(runtime::Privilege::Worker, {"*"});
    confine_worker_api(surface.router);
    return surface;
}

api::Surface process_api() {
    api::Surface surface{{"/process-api", "/service", "/flowable-rest/service"}, {}, refusal};
    for (const auto add : {add_instances, add_tasks, add_executions, add_variables, add_repository, add_diagrams,
                           add_management, add_history, add_links, add_notes, add_forms, add_drafts, add_migrations}) {
        add(surface.router);
    }
    add_identity(surface.router);
    for (const auto add : {admit_to_own_tasks, admit_to_own_instances, entrust_designers, confine_process_api}) {
        add(surface.router);
    }
    return surface;
}

}  // namespace sluice::flowable
