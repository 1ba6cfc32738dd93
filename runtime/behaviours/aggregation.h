#pragma once

#include "runtime/interpreter/run.h"

/// `variableAggregation` on a multi-instance activity. Each does nothing for an activity without one.
namespace sluice::runtime {

/// JSON objects, by the index of the round.
using Contributions = std::map<std::int64_t, std::string>;

/// What the finished rounds have contributed to a target.
[[nodiscard]] Contributions collected(const Root& root, const Execution& loop_root, std::string_view target);
[[nodiscard]] Value array_of(const Contributions& contributions);

/// Keeps what a finished round contributes.
void collect_round(Run& run, const Execution& round);

/// Sets each target to the array of what the rounds contributed, in the order of the rounds.
void publish_collected(Run& run, const Execution& loop_root);

/// Removes the overview variables of an activity that is interrupted.
void withdraw_overviews(Run& run, const Execution& loop_root);

/// Brings every overview variable up to date, with the present values of the rounds that are still running.
void refresh_overviews(Run& run);

}  // namespace sluice::runtime
