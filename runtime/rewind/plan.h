#pragma once

#include <set>
#include <vector>

#include "runtime/rewind/trail.h"

namespace sluice::runtime {

/// What a rewind undoes and puts back, worked out from the trail alone.
struct RewindPlan {
    using Step = Trail::Step;

    /// The visits that begin again: the targets, and steps that were cut short only because of something now undone.
    std::vector<const Step*> restarts;
    /// Those and all that is downstream of them.
    std::set<int> undone;
    /// The closed sub-processes and call activities around them, which run again from where they were.
    std::set<int> reopened;
    /// Arrivals of independent branches that an undone join had consumed. They wait there again.
    std::vector<const Step*> parked;
};

[[nodiscard]] RewindPlan plan_rewind(const Trail& trail, const std::vector<const Trail::Step*>& targets);

/// Undoes every visit and restarts none, for a caller that then puts a token somewhere itself.
[[nodiscard]] RewindPlan plan_undoing_all(const Trail& trail);

/// The first visit, after its fork, of each unfinished branch that the plan leaves running within the instance.
[[nodiscard]] std::vector<const Trail::Step*> other_branches(const Trail& trail, const RewindPlan& plan,
                                                             const Execution& instance);

}  // namespace sluice::runtime
