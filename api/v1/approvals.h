#pragma once

#include "api/router.h"
#include "runtime/commands/approvals/actor.h"

namespace sluice::api {

/// With the body's `comment` or `reason`.
[[nodiscard]] runtime::Actor actor_of(const Call& call, const Body& body);

/// The verbs of approvals, on tasks and on instances.
void add_approval_verbs(Router& router);
/// The log, the timeline, a person's lists and their absence.
void add_inbox(Router& router);

}  // namespace sluice::api
