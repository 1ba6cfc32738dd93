#pragma once

#include "runtime/interpreter/variables.h"

/// Delivering signals and thrown messages, also to other roots. Suspended instances and definitions are passed over.
namespace sluice::runtime {

/// A signal or message on its way.
struct Notice {
    std::string name, tenant;
    NamedValues variables;
    /// Whether each receiver gets it in a job of its own.
    bool async = false;
};

/// Reaches every execution and start event of the tenant that waits for the signal. `thrower` is the run that throws
/// it, if any; what that run receives itself is left on its agenda.
void signal_everyone(Command& command, const Notice& signal, Run* thrower);

/// Reaches the executions of one instance.
void signal_instance(Run& run, const Id& instance_id, const Notice& signal);

/// Reaches one receiver: an execution of the same root, or else of an instance with the same business key, or else a
/// start event. With none of those, the message is for a participant outside the engine.
void throw_message(Run& run, const Execution& token, const Notice& message);

/// Runs a job that an asynchronous signal made.
void receive_signal(Run& run, const Job& job);

}  // namespace sluice::runtime
