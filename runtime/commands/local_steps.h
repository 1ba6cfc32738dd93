#pragma once

#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// Decides whose each new `localApp` attempt is: the drawn task's assignee, or else the user in the variable `userId`,
/// or else whoever started the run. Call it before asking the store for a user's steps.
void assign_local_steps(Engine& engine);

}  // namespace sluice::runtime
