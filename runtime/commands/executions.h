#pragma once

#include "runtime/engine/engine.h"
#include "runtime/interpreter/variables.h"

/// Triggers, messages and signals.
namespace sluice::runtime {

struct Delivery {
    enum class Form { Trigger, Message, Signal };
    Form form = Form::Trigger;
    /// Of the message or signal.
    std::string name;
    NamedValues variables, transients;
};

/// Ends the execution's wait. Returns the execution, unless it has gone by the end of the command.
std::optional<Execution> deliver(Engine& engine, Caller caller, const Id& execution_id, const Delivery& delivery);

struct Broadcast {
    std::string signal, tenant;
    NamedValues variables;
    /// Whether each receiver gets the signal in a job of its own.
    bool async = false;
};

/// Reaches every execution and start event of the tenant that waits for the signal, in one commit. It passes over
/// suspended instances and definitions.
void broadcast(Engine& engine, Caller caller, const Broadcast& broadcast);

/// Runs a job that an asynchronous broadcast made.
void receive_signal(Run& run, const Job& job);

}  // namespace sluice::runtime
