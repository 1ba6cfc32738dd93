#pragma once

#include <memory>
#include <vector>

#include "bpmn/model/process.h"

namespace sluice::bpmn {

/// Answers which nodes of a process lead to which. Each answer is by node index, and takes time linear in the process.
class FlowGraph {
public:
    enum class Paths {
        Flows,
        /// Also from each activity to its boundary events.
        FlowsAndBoundaries,
    };

    FlowGraph(const Process& process, Paths paths);
    FlowGraph(const FlowGraph&) = delete;
    FlowGraph& operator=(const FlowGraph&) = delete;
    ~FlowGraph();

    /// The targets, and the nodes from which a path leads to one of them.
    [[nodiscard]] std::vector<bool> leading_to(const std::vector<const Node*>& targets) const;
    /// `start`, and the nodes that a path from it reaches without entering `barrier`, which is another node or null.
    [[nodiscard]] std::vector<bool> reached_from(const Node& start, const Node* barrier = nullptr) const;
    /// The same from any of several nodes.
    [[nodiscard]] std::vector<bool> reached_from(const std::vector<const Node*>& starts) const;
    /// The nodes from which a path leads to one of the targets without touching a barrier, those targets included.
    [[nodiscard]] std::vector<bool> leading_to(std::vector<const Node*> targets,
                                               const std::vector<const Node*>& barriers) const;

private:
    struct Edges;
    std::unique_ptr<Edges> edges_;
};

/// Sets `Node::upstream` and `Process::has_inclusive_gateway`.
void mark_inclusive_gateways(Process& process);

}  // namespace sluice::bpmn
