#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Leaves by the first flow whose condition holds, or else by the default flow.
void enter_exclusive_gateway(Run& run, const Execution& token);

/// Fires when as many tokens wait as there are incoming flows, whichever flows they came by.
void enter_parallel_gateway(Run& run, const Execution& token);

/// Fires when no other token of the scope can reach it any more.
void enter_inclusive_gateway(Run& run, const Execution& token);

/// A token that an inclusive join waited for may have ended or gone another way, so each command ends with this.
void fire_ready_inclusive_joins(Run& run);

/// Sends a token to each of the events behind it.
void enter_event_gateway(Run& run, const Execution& token);
/// The event-based gateway that the node stands behind; null if there is none.
[[nodiscard]] const Node* race_of(const Node& node);
/// If the token's event stands behind an event-based gateway, cancels the other events of that gateway.
void win_race(Run& run, const Execution& winner);

/// Makes a token wait at a join as the arrival with that visit number.
void park(Run& run, const Execution& token, const Node& join, int arrival);

/// Makes the token the one that leaves a join, which the given arrivals have fired.
void pass_join(Run& run, const Execution& token, const Node& join, std::vector<int> arrivals);

}  // namespace sluice::runtime
