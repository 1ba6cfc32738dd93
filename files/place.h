#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/outside.h"
#include "runtime/state/rows.h"

namespace sluice::runtime {
class Engine;
}

/// Works out from the database whose directories a request or an attempt concerns. Nothing here touches the disk.
namespace sluice::files {

/// What has an output directory: a drawn task, in one call of its process and in one round.
struct Slot {
    std::string node_id;
    std::vector<std::string> calls;
    std::vector<int> rounds;
    /// `outputDirId`.
    runtime::Text output_id;
    /// Names one attempt; later attempts sort after it. Empty for whatever the output directory holds.
    std::string attempt;
};

struct Place {
    /// That of the outermost instance: its `runId`, or else its id.
    std::string run_id;
    /// False for an id that names nothing yet.
    bool run_exists = true;
    /// Empty for a run that has not started.
    runtime::Id instance_id;
    Slot slot;
    /// Whether the slot's output belongs to work that a rewind undid, or is about to be replaced.
    bool outdated = false;
    /// Whether the node has run in several rounds, and none was named.
    bool lacks_round = false;
    /// The token that is or was there, and the assignee of the task that it waits at.
    runtime::Id execution_id;
    runtime::Text assignee;

    /// `inputDirId`, `inputPattern` and `linkInputs`.
    runtime::Text input_id, pattern;
    bool links_inputs = false;
    /// Empty if there is no pattern.
    std::vector<Slot> predecessors;
    /// The attempts at this node that are still running.
    std::vector<std::string> running;
};

/// A node of a run, as a user names it.
struct Address {
    /// An instance's id or a `runId`.
    std::string id;
    std::string node_id;
    /// Such as `2`, or `0.2` for nested rounds.
    runtime::Text round = {};
    /// An `asyncTaskId`. It names the round too.
    runtime::Text token = {};
};

/// An id that names no instance is taken for a run that has not started. Throws Fault::NotFound for an unknown node,
/// round or token, and Fault::Conflict if the token's attempt has ended.
[[nodiscard]] Place locate(runtime::Engine& engine, const Address& address);

/// For an attempt that is being submitted. Empty if no attempt has the token. Throws Fault::Conflict if it has ended.
[[nodiscard]] std::optional<Place> locate(runtime::Engine& engine, const runtime::Work& work);

/// The tasks of a running root at which people are working, other than those of long-running steps.
[[nodiscard]] std::vector<Place> locate_user_tasks(runtime::Engine& engine, const runtime::Id& root_id);

}  // namespace sluice::files
