#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Makes the task and waits for it. A skipped task is made and ended at once, so that history shows it.
void enter_user_task(Run& run, const Execution& token);

/// Runs the `complete` listeners, ends the task, and moves its token on.
void complete_task(Run& run, const Task& task);

}  // namespace sluice::runtime
