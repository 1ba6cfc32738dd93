#pragma once

#include "runtime/commands/runs.h"
#include "runtime/store/steps.h"

/// What users and outside programs do with long-running steps.
namespace sluice::runtime {

/// The tokens at a drawn node, or at any if the id is empty, in the instance and in those that it called.
[[nodiscard]] std::vector<const Execution*> tokens_at(const Root& root, const Execution& instance,
                                                      std::string_view node_id);

/// Where a run's parameters for a node are kept: under the run's own definition, unless another is given.
[[nodiscard]] store::NodeKey node_of_run(Engine& engine, const std::string& id_or_run, const Text& definition_id,
                                         const std::string& node_id);

/// Replaces a run's parameters for one task, and opens the run. `parameters` is a JSON object. They apply from the
/// task's next attempt.
void save_parameters(Engine& engine, const Repairer& by, const store::NodeKey& key, const std::string& parameters);

/// Records which instance a run's parameters belong to.
void link_run(Engine& engine, Caller caller, const Id& definition_id, const std::string& run_id, const Id& instance_id);

struct Callback {
    std::string token;
    /// `SUCCESS`, `FAILED` or `RUNNING`.
    std::string status;
    Text message, result, extra;
};

enum class CallbackOutcome {
    Accepted,
    /// The attempt has had its final callback.
    Repeated,
    /// The attempt was abandoned by a rewind or a cancellation.
    Stale,
};

/// Keeps the callback, also if it is early or the instance is suspended. Throws Fault::NotFound for an unknown token.
CallbackOutcome call_back(Engine& engine, const Callback& callback);

/// Completes the open task of a step: its `_waitUser`, or a user task itself. `node_id` may be either id.
void continue_step(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id);

/// Fails the attempts that a drawn node is waiting for, with no automatic retry, and cancels their work.
/// Throws Fault::Conflict if it has none.
void fail_node(Engine& engine, const Repairer& by, const Id& instance_id, const std::string& node_id);

/// Oldest first. Throws Fault::NotFound for an unknown run, and Fault::Invalid for an unknown node.
[[nodiscard]] std::vector<Attempt> attempts_of(Engine& engine, const std::string& id_or_run,
                                               const std::string& node_id);

}  // namespace sluice::runtime
