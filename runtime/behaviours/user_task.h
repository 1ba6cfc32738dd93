#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Makes the task and waits for it. A skipped task is made and ended at once, so that history shows it.
void enter_user_task(Run& run, const Execution& token);

/// Runs the `complete` listeners, ends the task, and moves its token on.
void complete_task(Run& run, const Task& task);

/// A further task for the token. An empty assignee leaves it to the model whom to offer it to.
const Task& open_task(Run& run, const Execution& token, const std::string& assignee);
/// Completes the task, and leaves its token where it stands.
void close_task(Run& run, const Task& task);

}  // namespace sluice::runtime
