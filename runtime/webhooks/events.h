#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/state/root.h"

namespace sluice::runtime {

namespace event_types {
inline constexpr std::string_view instance_started = "instance.started";
inline constexpr std::string_view instance_completed = "instance.completed";
inline constexpr std::string_view instance_cancelled = "instance.cancelled";
inline constexpr std::string_view task_created = "task.created";
inline constexpr std::string_view task_assigned = "task.assigned";
inline constexpr std::string_view task_completed = "task.completed";
inline constexpr std::string_view job_dead = "job.dead-lettered";
inline constexpr std::string_view step_failed = "step.failed";
inline constexpr std::string_view step_waiting = "step.waiting";
inline constexpr std::array all{instance_started, instance_completed, instance_cancelled, task_created, task_assigned,
                                task_completed,   job_dead,           step_failed,        step_waiting};
}  // namespace event_types

struct EngineEvent {
    std::string_view type;
    std::string tenant;
    /// A JSON object that names the instance, task or job. It holds no variables.
    std::string data;
};

/// What the running command has done to the root, read from its change log. A thing's beginning precedes its end.
[[nodiscard]] std::vector<EngineEvent> events_of(const Root& root);

}  // namespace sluice::runtime
