#pragma once

#include "bpmn/model/approval.h"
#include "runtime/interpreter/run.h"

/// Joins that go on without some of their paths. Tokens only park at them; what follows is decided once the agenda is
/// empty, from where the tokens stand, so it holds in loops and after any move.
namespace sluice::runtime {

/// Remembers in the token's scope that the fork where it stands has been passed anew.
void pass_fork(Run& run, const Execution& token);
/// Notes on a new task the innermost parallel path that it lies on.
void note_path(Run& run, const Execution& token, const Task& task);

/// Fires or gives up one tolerant join whose outcome is certain, and returns whether it did. Keeps the timers of the
/// others in step with their paths.
bool review_joins(Run& run);
/// Runs the timer job of a join.
void time_out(Run& run, const Execution& scope, const Job& job);

/// Removes the scope's tokens that are at the join or on its paths, but `spared`, and adds their visits to `visits`.
void cancel_paths(Run& run, const Execution& scope, const bpmn::Join& join, std::string_view outcome,
                  std::vector<int>& visits, const Execution* spared = nullptr);

}  // namespace sluice::runtime
