#pragma once

#include "runtime/interpreter/variables.h"

/// Errors and escalations: sought on the thrower's boundary, then outwards scope by scope, then through the callers.
namespace sluice::runtime {

struct Thrown {
    /// Error or Escalation.
    bpmn::Event::Trigger trigger;
    std::string code;
    /// What the catching event's `in` mappings can read, besides `errorCode`.
    NamedValues details;
};

/// Returns whether an event catches it.
bool throw_outwards(Run& run, const Execution& thrower, const Thrown& thrown);

/// Throws Fault::Execution if no event catches the error.
void throw_error(Run& run, const Execution& thrower, const std::string& code, NamedValues details = {});

/// Returns whether a step's failure is a BPMN error, or is mapped to one, that an event catches.
bool raise_as_error(Run& run, const Execution& token, const Error& failure);

/// A listener has raised a BPMN error. The rest of its step is left undone.
class ListenerError : public BpmnError {
public:
    ListenerError(const BpmnError& error, const Execution& holder) : BpmnError(error), at(&holder) {}

    const Execution* at;
};

/// Returns whether an event catches it. `stepping` is the token whose step it has ended.
bool raise_from_listener(Run& run, const Execution& stepping, const ListenerError& error);

}  // namespace sluice::runtime
