#pragma once

#include "bpmn/draw/draw.h"
#include "runtime/engine/engine.h"

/// The status of an instance and its tasks, derived from the engine's state. Read from the database.
namespace sluice::runtime {

struct NodeStatus {
    /// As drawn.
    std::string id;
    Text name;
    /// INIT, RUNNING, WAITING_USER, WAITING_CALLBACK, SUSPENDED, SUCCESS, ERROR or CANCELLED.
    std::string_view status;
    /// The secrets of the attempts that await a callback: several for a multi-instance task.
    std::vector<std::string> tokens;
    /// Why it failed, or what its last callback said.
    Text message;
    Text result;
};

struct InstanceStatus {
    Id id, definition_id;
    /// RUNNING, SUSPENDED, SUCCESS, ERROR or CANCELLED.
    std::string_view status;
    std::vector<NodeStatus> nodes;
};

/// Also for an instance that has ended. Throws Fault::NotFound.
[[nodiscard]] InstanceStatus instance_status(Engine& engine, const Id& instance_id);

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
