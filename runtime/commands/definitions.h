#pragma once

#include "runtime/engine/engine.h"

namespace sluice::runtime {

struct DefinitionSwitch {
    bool suspended = true;
    bool include_instances = false;
    /// When the switch is to happen, if not at once.
    MaybeTime date;
};

/// Throws Fault::Conflict if it is in that state already. Returns the definition as it will be.
Definition switch_definition(Engine& engine, Caller caller, const Id& id, const DefinitionSwitch& change);

/// Runs the job that a dated switch made.
void switch_definition_on_time(Command& command, const Job& job);

Definition categorise_definition(Engine& engine, Caller caller, const Id& id, const Text& category);

/// Throws Fault::NotFound.
[[nodiscard]] Definition require_definition(Catalogue& catalogue, const Id& id);

}  // namespace sluice::runtime
