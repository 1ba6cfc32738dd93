#pragma once

#include <string>
#include <unordered_set>

#include "bpmn/templates/topology.h"

namespace sluice::bpmn::templates {

/// Hands out ids that no drawn node has.
class Ids {
public:
    explicit Ids(const Topology& topology);
    /// `wanted`, or something like it.
    [[nodiscard]] std::string fresh(std::string wanted);

private:
    std::unordered_set<std::string> taken_;
};

/// The topology with what BPMN must state: one start, an end, a join before each task that has several predecessors,
/// an id on each edge, conditions as expressions, and each node's `default_edge`. Throws as `link` does, also for
/// conditions that cannot work.
[[nodiscard]] Topology wire(Topology drawn);

}  // namespace sluice::bpmn::templates
