#pragma once

#include "runtime/interpreter/run.h"

/// Catch, boundary, throw and end events.
namespace sluice::runtime {

/// Gives the activity's execution a child for each boundary event, and returns those.
[[nodiscard]] std::vector<const Execution*> attach_events(Run& run, const Execution& activity);

/// Makes those of the boundary events wait whose activity is still there.
void arm_events(Run& run, const std::vector<const Execution*>& events);

/// Makes the timer or subscription that the execution's event waits for.
void await_event(Run& run, const Execution& execution);

/// What the execution's catch or boundary event waited for has happened.
void fire_event(Run& run, const Execution& execution);

void throw_event(Run& run, const Execution& token);

/// `message` or `signal`, as in EVENT_TYPE_.
[[nodiscard]] std::string_view subscription_type(const bpmn::Event& event);

}  // namespace sluice::runtime
