#pragma once

#include "runtime/rewind/plan.h"

namespace sluice::runtime {

[[nodiscard]] Trail read_trail(Run& run);

/// Removes what the plan undoes and plans the tokens that it restarts; the caller runs the agenda. `targets` is for
/// the delete reasons.
void apply_rewind(Run& run, const Trail& trail, const RewindPlan& plan, const std::string& targets);

/// Cancels an execution that a move takes away, with Flowable's delete reasons.
void cancel_for_move(Run& run, const Execution& execution, const std::string& targets);

}  // namespace sluice::runtime
