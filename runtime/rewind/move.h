#pragma once

#include <vector>

#include "runtime/interpreter/run.h"

/// Moves that are not rewinds. Each plans its tokens; the caller runs the agenda.
namespace sluice::runtime {

/// Where a token that is put on `target` begins: within a chain, where an attempt begins or before that.
/// Throws Fault::Invalid for a boundary event.
[[nodiscard]] const Node& landing(const Node& target);

/// The running scope that is to hold a token at `node`: one around `origin` if there is one, or else any that is
/// running, or else a new one with these causes.
const Execution& container_for(Run& run, const Execution& instance, const Node& node, const Execution& origin,
                               const std::vector<int>& causes);

/// The causes of a visit in the container. A new scope's own visit must come between the move and what happens in it.
[[nodiscard]] std::vector<int> causes_within(const Execution& container, std::vector<int> causes);

/// A token that a move is about to make.
struct Arrival {
    const Execution* container;
    const Node* node;
    std::vector<int> causes;
};
/// Where the tokens arrive on their way to the targets. Opens the sub-processes that are not running yet.
[[nodiscard]] std::vector<Arrival> plan_arrivals(Run& run, const Execution& instance,
                                                 const std::vector<const Execution*>& tokens,
                                                 const std::vector<const Node*>& targets);
const Execution& launch(Run& run, Arrival arrival);

/// Takes the tokens away and puts new ones on the targets, as Flowable's change-state does: a sub-process that is left
/// goes whole, and one that is entered is opened without its start event.
void move_tokens(Run& run, const Execution& instance, const std::vector<const Execution*>& tokens,
                 const std::vector<const Node*>& targets, const std::string& target_names);

/// Begins a new instance at any node. The branches that this leaves out count as done at their joins.
void start_at(Run& run, const Execution& instance, const std::string& node_id);

/// Throws Fault::Conflict unless the tokens, as they now stand, can still all reach an end.
void require_able_to_end(const Root& root, const Execution& instance);

}  // namespace sluice::runtime
