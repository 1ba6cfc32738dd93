#pragma once

#include "api/router.h"
#include "runtime/commands/approvals/actor.h"
#include "runtime/interpreter/variables.h"

namespace sluice::api {

/// The body's `variables`: an object of names and values, or Flowable's list of `{name, value, type}`.
[[nodiscard]] runtime::NamedValues variables_in(const Body& body);

/// Fit for a log. Throws Fault::Invalid if it is too long.
[[nodiscard]] Text checked_comment(const Text& comment);

/// With the body's `comment` or `reason`.
[[nodiscard]] runtime::Actor actor_of(const Call& call, const Body& body);

/// The verbs of approvals, on tasks and on instances.
void add_approval_verbs(Router& router);
/// The log, the timeline, a person's lists and their absence.
void add_inbox(Router& router);
/// What a person can do with an instance, and the search for people.
void add_requests(Router& router);

}  // namespace sluice::api
