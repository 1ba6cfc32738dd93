#pragma once

#include "runtime/interpreter/tokens.h"

/// How instances and sub-processes begin and end.
namespace sluice::runtime {

/// A new instance with its data objects and no token. With no `caller` it is the root's outermost instance, and has
/// the root's id. Throws Fault::Conflict if the definition is suspended.
Execution& open_instance(Run& run, const Definition& definition, const Execution* caller);

/// Records where the instance begins, and sets that event's initiator variable. A null `start` means the usual one.
const Node& choose_start(Run& run, const Execution& instance, const Node* start = nullptr);

/// Plans the entry of a new token of the scope into the node.
const Execution& launch(Run& run, const Execution& scope, const Node& node, std::vector<int> causes);

/// The same for a token that a move puts there.
const Execution& launch_moved(Run& run, const Execution& scope, const Node& node, std::vector<int> causes);

void enter_sub_process(Run& run, const Execution& scope);

/// A running sub-process or call activity that no token entered by the usual way: it has its data objects, but it is
/// empty, no listeners have run, and its boundary events are still to be attached.
const Execution& open_activity(Run& run, const Execution& parent, const Node& node, std::vector<int> causes);

/// The step for a token with no way on.
void end_token(Run& run, const Execution& token);

/// Ends an instance or sub-process that has no token left. History names no end activity for it.
void end_scope_if_empty(Run& run, const Execution& scope);

/// Ends a sub-process, whatever is left in it.
void end_scope(Run& run, const Execution& scope);

[[nodiscard]] bool has_tokens(const Root& root, const Execution& scope);

/// Ends the instance, and lets its caller go on.
void end_instance(Run& run, const Execution& instance, const Ending& ending);

}  // namespace sluice::runtime
