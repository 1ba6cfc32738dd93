#pragma once

#include <string>

#include "api/router.h"
#include "runtime/store/tenants.h"

/// The checks from which each API builds its rules for users who are bound to a tenant; only for calls that have one.
/// What belongs to another tenant, or to none, is refused with Fault::NotFound just like what does not exist.
namespace sluice::api {

using runtime::store::Thing;

/// Passes if there is no id.
void require_in_tenant(const Call& call, Thing thing, const Text& id);
/// For the id of an instance or a run.
void require_run_in_tenant(const Call& call, const std::string& id_or_run);
/// For the id of a definition or a template.
void require_model_in_tenant(const Call& call, const Text& id);

/// The rule for a route whose path begins with the id of such a thing.
template <Thing thing>
void path_names(const Call& call) {
    require_in_tenant(call, thing, call.id());
}

/// The rule for a route that keeps to `Call::tenant` by itself, or has nothing to do with tenants.
void confines_itself(const Call& call);

}  // namespace sluice::api
