#pragma once

#include "api/router.h"
#include "runtime/interpreter/variables.h"

/// Each throws Fault::Forbidden.
namespace sluice::flowable {

void require_own_task(const api::Call& call, const runtime::Id& id);

/// That the task is the user's own and not with someone else, and that they may set these variables of its instance.
void require_writer(const api::Call& call, const runtime::Id& id, const runtime::NamedValues& values);

}  // namespace sluice::flowable
