#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// For the shared retry task of an expanded definition, as it is completed. Its token goes to the node that a variable
/// names, or else back to the task that it came from. That is a rewind if the instance has been there.
void plan_redirection(Run& run, const Task& task, const Execution& token);

}  // namespace sluice::runtime
