#pragma once

#include "bpmn/draw/draw.h"
#include "runtime/engine/engine.h"
#include "runtime/store/statuses.h"

/// The status of an instance and its tasks, derived from the engine's state. Read from the database.
namespace sluice::runtime {

/// Also for an instance that has ended, and for a run that has not started. Throws Fault::NotFound.
[[nodiscard]] InstanceStatus instance_status(Engine& engine, const std::string& id_or_run);
/// For what has been located already. Empty if the instance has ended since and left no history.
[[nodiscard]] std::optional<InstanceStatus> find_status(Engine& engine, const store::Located& located);

/// The drawn nodes that the running instance can be rewound to, in the order in which they were reached.
[[nodiscard]] std::vector<NodeStatus> rewind_targets(Engine& engine, const Id& instance_id);

/// Where a running instance stands.
struct Position {
    Id definition_id;
    bpmn::draw::Marks marks;
};
/// Throws Fault::NotFound.
[[nodiscard]] Position position_of(Engine& engine, const Id& instance_id);

}  // namespace sluice::runtime
