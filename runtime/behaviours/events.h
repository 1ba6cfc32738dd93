#pragma once

#include "runtime/interpreter/variables.h"

/// Events that wait: catch events, boundary events, and the start events of event sub-processes.
namespace sluice::runtime {

/// Gives the activity's execution a child for each boundary event, and returns those.
[[nodiscard]] std::vector<const Execution*> attach_events(Run& run, const Execution& activity);

/// The same for one of them.
const Execution& attach_event(Run& run, const Execution& activity, const Node& event);

/// Makes those of the boundary events wait whose activity is still there.
void arm_events(Run& run, const std::vector<const Execution*>& events);

/// Makes the timer or subscription that the execution's event waits for, if it needs one.
void await_event(Run& run, const Execution& execution);

/// What the execution's event waited for has happened.
void fire_event(Run& run, const Execution& execution);

/// The same for a boundary event. Returns the token that leaves it.
const Execution& fire_boundary_event(Run& run, const Execution& boundary);

/// Sets the variables that came with a message or signal, or those that the event maps them to.
void take_payload(Run& run, const Execution& execution, const NamedValues& payload);

/// Flowable's `trigger`: fires the event, unless it has a condition that does not hold.
void trigger_event(Run& run, const Execution& execution);

/// Makes the event sub-processes of an instance or sub-process wait for their events, unless they do already.
void listen_for_handlers(Run& run, const Execution& scope);
/// The same for one of their start events.
void listen_for_handler(Run& run, const Execution& scope, const Node& start);

/// Starts an event sub-process of the scope at one of its start events. Returns the execution that holds it.
const Execution& start_handler(Run& run, const Execution& scope, const Node& start);

/// The start events of the event sub-processes in an instance or sub-process.
[[nodiscard]] std::vector<const Node*> handler_starts(const Execution& scope);

/// A subscription of the execution, which the caller names and adds.
[[nodiscard]] Subscription new_subscription(Run& run, const Execution& execution, std::string_view type);

/// As in EVENT_TYPE_.
[[nodiscard]] std::string_view subscription_type(const bpmn::Event& event);

}  // namespace sluice::runtime
