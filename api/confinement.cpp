#include "api/confinement.h"

#include "bpmn/value/text.h"
#include "runtime/commands/tenants.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

bool is_in_tenant(const Call& call, Thing thing, const std::string& id) {
    return store::tenant_of(call.database(), thing, printable(id)) == call.tenant;
}

}  // namespace

void require_in_tenant(const Call& call, Thing thing, const Text& id) {
    if (id && !is_in_tenant(call, thing, *id)) {
        fail(Fault::NotFound, "Could not find {} with id {}.", store::noun_of(thing), quote(*id));
    }
}

void require_run_in_tenant(const Call& call, const std::string& id_or_run) {
    if (runtime::tenant_of_run(call.engine, printable(id_or_run)) != call.tenant) {
        fail(Fault::NotFound, "Could not find a process instance or run with id {}.", quote(id_or_run));
    }
}

void require_model_in_tenant(const Call& call, const Text& id) {
    if (id && !is_in_tenant(call, Thing::Template, *id)) require_in_tenant(call, Thing::Definition, id);
}

void confines_itself(const Call& /*call*/) {}

}  // namespace sluice::api
