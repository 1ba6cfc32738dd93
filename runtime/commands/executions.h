#pragma once

#include "runtime/behaviours/signals.h"
#include "runtime/engine/engine.h"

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
/// The same, as part of another command.
std::optional<Execution> deliver(Command& command, const Id& execution_id, const Delivery& delivery);

/// Reaches every execution and start event of the tenant that waits for the signal, in one commit.
void broadcast(Engine& engine, Caller caller, const Notice& signal);

/// Fires the instance's conditional events whose conditions hold.
void evaluate_conditions(Engine& engine, Caller caller, const Id& instance_id);

/// Starts an activity of a running ad-hoc sub-process of the instance.
void start_ad_hoc_activity(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id);

}  // namespace sluice::runtime
