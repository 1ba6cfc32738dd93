#pragma once

#include <vector>

#include "runtime/interpreter/run.h"

/// Moves that are not rewinds. Each plans its tokens; the caller runs the agenda.
namespace sluice::runtime {

/// Takes the tokens away and puts new ones on the targets, as Flowable's change-state does: a sub-process that is left
/// goes whole, and one that is entered is opened without its start event.
void move_tokens(Run& run, const Execution& instance, const std::vector<const Execution*>& tokens,
                 const std::vector<const Node*>& targets, const std::string& target_names);

/// Begins a new instance at any node. The branches that this leaves out count as done at their joins.
void start_at(Run& run, const Execution& instance, const std::string& node_id);

/// Throws Fault::Conflict unless the tokens, as they now stand, can still all reach an end.
void require_able_to_end(const Root& root, const Execution& instance);

}  // namespace sluice::runtime
