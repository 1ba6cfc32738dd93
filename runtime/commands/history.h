#pragma once

#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// Erases ended instances from history, in one commit. Ids that history does not know are passed over. Throws
/// Fault::Conflict, and erases nothing, if one of them is still running.
void erase_instances(Engine& engine, Caller caller, const std::vector<Id>& ids);

}  // namespace sluice::runtime
