#pragma once

#include "runtime/engine/engine.h"

/// Changing identity links. A link names one of a task, an instance and a definition, and a user or a group.
namespace sluice::runtime {

/// A user as a task's `assignee` or `owner` takes the place of the present one.
void add_identity_link(Engine& engine, Caller caller, const Link& link);

/// Removes it from history too. Throws Fault::NotFound if there is no such link.
void remove_identity_link(Engine& engine, Caller caller, const Link& link);

}  // namespace sluice::runtime
