#pragma once

#include <optional>

#include "bpmn/load/graph_builder.h"
#include "bpmn/load/problems.h"

/// Long-running steps: tasks drawn with `sluice:executor`.
namespace sluice::bpmn {

/// A chain with no nodes yet.
struct ChainPlan {
    Chain chain;
    bool calls_back = false;
};

/// Reports each `sluice:` attribute and element in the process that is unknown or out of place.
void check_sluice_names(const Element& process, Problems& problems);

/// Throws Fault::Invalid unless there is such an executor.
void check_executor_name(const std::string& executor);

/// The task's `sluice:config`, checked for that executor, if any.
[[nodiscard]] Value read_config(const Element& task, std::string_view executor, Problems& problems);

/// Empty if the element has no executor, or one that it cannot have.
[[nodiscard]] std::optional<ChainPlan> read_chain(const Element& task, Problems& problems);

/// Adds the drawn task and the nodes and flows around it, and returns the drawn task.
const Node& expand_chain(ChainPlan plan, Node drawn, bool has_boundary_events, const Node* parent,
                         const Element& origin, GraphBuilder& graph);

}  // namespace sluice::bpmn
