#pragma once

#include <string>

#include "runtime/engine/engine.h"

/// Engine properties. They change as the catalogue does, so that of two callers who create one name only one succeeds.
namespace sluice::runtime {

/// Throws Fault::Conflict if the name is taken.
void create_property(Engine& engine, Caller caller, const std::string& name, const Text& value);

// These throw Fault::NotFound.
void update_property(Engine& engine, Caller caller, const std::string& name, const Text& value);
void delete_property(Engine& engine, Caller caller, const std::string& name);

}  // namespace sluice::runtime
