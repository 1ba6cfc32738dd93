#pragma once

#include "runtime/migration/document.h"
#include "runtime/rewind/move.h"

/// Mappings that cross the border between an instance and one that it calls.
namespace sluice::runtime {

/// Copies the outputs of the instance that the token called, which is about to be cancelled.
void save_outputs(Run& run, const Execution& token);

/// Opens the call activity that `arrival` names, and returns its called instance, which has its inputs and no token.
/// Throws Fault::NotFound if the called process has no such `version`.
const Execution& open_call(Run& run, Arrival arrival, std::optional<int> version);

/// Plans a token at an activity of such an instance. Throws Fault::Invalid if it has no such activity.
const Execution& launch_in_called(Run& run, const Execution& called, const std::string& activity_id);

}  // namespace sluice::runtime
