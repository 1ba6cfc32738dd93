#pragma once

#include "runtime/interpreter/run.h"

/// Compensation. What can be undone is a `compensate` subscription on the scope where it was done.
namespace sluice::runtime {

/// Records that the token's activity, which has a compensation event, has completed.
void make_compensable(Run& run, const Execution& token);

/// For a sub-process that is ending: keeps what can be compensated in it, with a copy of its variables.
void keep_for_compensation(Run& run, const Execution& scope);

/// Starts the handlers, newest first, of the activities in `container`, or only of the one with that id. They run in
/// `scope`, and the thrower does not wait for them. `cause` is the visit that they follow.
void compensate(Run& run, const Execution& scope, const bpmn::Scope& container, std::string_view activity_id,
                int cause);

/// Forgets one completion of the activity, which a rewind has undone.
void forget_compensable(Run& run, const Id& instance_id, const Node& activity);

/// Compensates a cancelled transaction and the scopes that had ended within it. The handlers run in `outer`.
void compensate_transaction(Run& run, const Execution& outer, const Node& transaction, int cause);

}  // namespace sluice::runtime
