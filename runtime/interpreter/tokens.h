#pragma once

#include "runtime/interpreter/run.h"

/// Making, moving and removing executions, and recording their visits.
namespace sluice::runtime {

/// How an execution or a visit ends.
struct Ending {
    bool cancelled = false;
    Text reason;
    /// What history names as the end activity of an instance that ends so.
    const Node* by = nullptr;

    static Ending cancellation(Text why = {}, const Node* cause = nullptr) { return {true, std::move(why), cause}; }
};

/// A new child of `parent`, on no node yet.
Execution& spawn(Run& run, const Execution& parent);

/// A new child of `parent` that stands where `token` stands and takes over its visit. `token` stays.
Execution& carry_on(Run& run, const Execution& token, const Execution& parent);

/// Swaps the token for a new one, as Flowable does on entering a scope. Its local variables go.
Execution& replace(Run& run, const Execution& token);

/// Puts the token on a node without beginning a visit.
void place(Run& run, const Execution& token, const Node& node);

/// Puts the token on a node, and begins a visit that history does not show yet.
void arrive(Run& run, const Execution& token, const Node& node, std::vector<int> causes);

/// From now on history shows the token's visit.
void show_visit(Run& run, const Execution& token);

/// Does nothing if the visit has closed already.
void close_visit(Run& run, const Execution& token, const Ending& ending = {});

/// Records the passage along a flow, and returns the number of that visit.
int record_passage(Run& run, const Execution& token, const bpmn::SequenceFlow& flow);

/// Removes the execution's own subscriptions.
void unsubscribe(Run& run, const Execution& execution);

/// Removes the execution with all that is below it and all that it owns, and writes their history. If it is an
/// instance, that instance has then ended. Whatever is below it counts as cancelled.
void discard(Run& run, const Execution& execution, const Ending& ending = {});
void discard_children(Run& run, const Execution& execution, const Ending& ending);
/// Discards an instance. Unlike with `discard`, the instances that it had called get no end activity in history.
void close_instance(Run& run, const Execution& instance, const Ending& ending);

/// Whether the token has arrived at a join and waits there.
[[nodiscard]] bool is_parked(const Execution& token);
/// Whether the execution holds a boundary event of its parent.
[[nodiscard]] bool is_boundary(const Root& root, const Execution& execution);
/// Whether the execution keeps its scope running, as boundary events and event scopes do not.
[[nodiscard]] bool is_token(const Root& root, const Execution& execution);
/// Whether the execution runs one round of a multi-instance activity.
[[nodiscard]] bool is_round(const Root& root, const Execution& execution);

/// Throws Fault::Conflict if it is suspended. `action` completes "Cannot ...".
void require_active(const Execution& execution, std::string_view action);

}  // namespace sluice::runtime
