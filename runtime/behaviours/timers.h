#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Makes `job` the timer of the event, whose expression gave `value`, and adds it. A cycle that never fires adds
/// nothing. `zone` is what the timer's zone gave; the job keeps it for later firings.
void set_timer(Root& root, Job job, const Node& event, const Value& value, const Value& zone);

/// For a timer job that is running now. Adds the job for the next firing, if there is one before `end_date`, which
/// may be null. Returns whether this firing is itself in time.
bool renew_timer(Command& command, Root& root, const Job& job, const Value& end_date);

}  // namespace sluice::runtime
