#pragma once

#include "runtime/interpreter/tokens.h"

/// Multi-instance activities. A *round* is what Flowable calls an instance: one run of the activity.
namespace sluice::runtime {

/// Replaces the token with the activity's root, and starts the rounds.
void begin_loop(Run& run, const Execution& token);

/// Cancels the rounds that are left, and sends a token on.
void end_loop(Run& run, const Execution& loop_root);

/// Counts the round as completed. Then the next one starts, or the activity ends.
/// If the activity goes on, what is left in the round ends as `leftovers`.
void finish_round(Run& run, const Execution& round, const Ending& leftovers = Ending::cancellation());

/// Adds a round to a parallel multi-instance activity that is running, with `element` in its element variable.
const Execution& add_round(Run& run, const Execution& loop_root, const Value& element);
/// Cancels a round of such an activity, as if it had never been asked for.
void drop_round(Run& run, const Execution& round, const Ending& ending);

}  // namespace sluice::runtime
