#pragma once

#include "runtime/interpreter/run.h"

/// Events that depend on variables.
namespace sluice::runtime {

/// Fires each conditional event of the instance whose condition holds. As in Flowable, this happens only on request.
void evaluate_conditions(Run& run, const Execution& instance);

/// Fires the events that watch a variable which the run has set.
void tell_variable_watchers(Run& run);

}  // namespace sluice::runtime
