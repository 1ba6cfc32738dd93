#pragma once

#include <vector>

#include "bpmn/model/process.h"

/// What the tokens of one scope can still do, judged from the graph alone.
namespace sluice::bpmn {

/// The tokens of one process or sub-process instance. A node is listed once for each token.
struct Marking {
    /// Tokens that are at a node or about to enter it. A running sub-process or multi-instance activity is one token.
    std::vector<const Node*> running;
    /// Tokens that have arrived at a join and wait there.
    std::vector<const Node*> parked;
};

/// Whether some outcome of the conditions consumes every token. False also if that cannot be settled within a fixed
/// amount of work. Only joins can keep a token: a loop with no way out is the model's own, and is not held against it.
/// No end may depend on a boundary event, which need never fire, unless its activity has no other way on.
[[nodiscard]] bool can_end(const Process& process, const Marking& marking);

/// The tokens that must already wait at parallel joins for a run that begins at `start` to get past them: the join
/// once for each incoming flow that such a run never takes. Looks only at the scope that holds `start`.
[[nodiscard]] std::vector<const Node*> skipped_arrivals(const Process& process, const Node& start);

}  // namespace sluice::bpmn
