#pragma once

#include "runtime/engine/engine.h"
#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// An instance as a command left it.
struct InstanceState {
    Execution instance;
    Id caller_instance_id;
    bool ended = false;
    /// Only after a start.
    NamedValues variables;
};

struct Start {
    /// Exactly one of these three is set.
    Text definition_id, definition_key, message;
    std::string tenant;
    /// The instance's tenant, if it is not the definition's.
    Text override_tenant;
    Text name, business_key;
    /// Whether to refuse if a running instance of the same definition key and tenant has the business key.
    bool unique_business_key = false;
    NamedValues variables, transients;
    /// Where to begin instead of the start event. Branches that it leaves out count as done at their joins.
    Text node_id;
    /// Whether it is a run even if it has no long-running step.
    bool as_run = false;
    /// As `Run::depth`.
    int depth = 0;
};

InstanceState start_instance(Engine& engine, Caller caller, const Start& start);

/// Starts an instance in a new root, as part of another command. A null `event` means the usual start event.
InstanceState start_in(Command& command, const Definition& definition, const Node* event, const Start& start);

/// Each field that is set is changed.
struct InstanceUpdate {
    Text name, business_key, business_status;
};
InstanceState update_instance(Engine& engine, Caller caller, const Id& id, const InstanceUpdate& update);

/// Throws Fault::Conflict if it is in that state already. Called instances are not affected.
InstanceState suspend_instance(Engine& engine, Caller caller, const Id& id, bool suspended);
void set_suspended(Run& run, const Execution& instance, bool suspended);

/// Ends the instances in one commit. The caller of a called instance goes on.
void cancel_instances(Engine& engine, Caller caller, const std::vector<Id>& ids, const Text& reason);

}  // namespace sluice::runtime
