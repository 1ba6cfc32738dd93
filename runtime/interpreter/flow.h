#pragma once

#include "runtime/interpreter/tokens.h"

/// The life of a token that is the same for every element: entering a node, leaving it, and taking a flow.
namespace sluice::runtime {

/// The step for a token that has arrived at its node.
void enter(Run& run, const Execution& token);

/// Begins the token's node now, or in a job if the node is asynchronous or the instance suspended.
void begin_or_schedule(Run& run, const Execution& token);

/// Runs the `start` listeners and the node's behaviour, with its boundary events around that.
void begin(Run& run, const Execution& token);

/// What the job of `schedule_continuation` does.
void resume(Run& run, const Execution& token);

/// For a service task whose work is done: it completes, unless it is triggerable and has had no trigger yet.
void finish_work(Run& run, const Execution& token);

/// For a triggerable task that has done its work and now has its trigger.
void take_trigger(Run& run, const Execution& token);

/// For a behaviour to call when its activity is done: the token moves on, or its multi-instance round ends.
void complete(Run& run, const Execution& token);

/// The step that leaves the node, now or in a job.
void leave(Run& run, const Execution& token);

/// Runs the `end` listeners, and sends a token along each flow that is chosen.
void leave_now(Run& run, const Execution& token);

/// Sends the token along one flow, with no `end` listeners.
void leave_by(Run& run, const Execution& token, const bpmn::SequenceFlow& flow);

/// Whether the flow's condition, or its skip expression if that applies, lets the token through.
[[nodiscard]] bool is_open(Run& run, const bpmn::SequenceFlow& flow, const Execution& token);

}  // namespace sluice::runtime
