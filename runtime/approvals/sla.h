#pragma once

#include "runtime/interpreter/run.h"

/// The time allowed for a user task. Each level is a timer job of its token.
namespace sluice::runtime {

/// Whether someone has accepted or claimed one of the token's tasks.
[[nodiscard]] bool is_accepted(const Run& run, const Execution& token);

/// Starts the clock anew, if the node has an SLA, and makes its end the due date of the tasks that have none.
void start_sla(Run& run, const Execution& token);
/// Gives that due date to tasks that have come since.
void share_deadline(Run& run, const Execution& token);

/// Runs the job of a level. The caller runs the agenda.
void reach_level(Run& run, const Execution& token, const Job& job);

}  // namespace sluice::runtime
