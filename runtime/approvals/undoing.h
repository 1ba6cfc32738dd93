#pragma once

#include "runtime/rewind/plan.h"

/// What a rewind means for approvals.
namespace sluice::runtime {

/// Whether a join would have enough paths without the plan's target, and so cancel it again at once.
[[nodiscard]] bool is_futile(const RewindPlan& plan);

/// Marks the decisions that the plan undoes as invalid. Throws Fault::Conflict if the plan is futile.
void undo_decisions(Run& run, const Trail& trail, const RewindPlan& plan);

}  // namespace sluice::runtime
