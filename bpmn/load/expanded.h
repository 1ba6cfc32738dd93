#pragma once

#include <string>
#include <utility>
#include <vector>

#include "bpmn/load/graph_builder.h"

/// Files in which the simulation application has already expanded its long-running steps.
namespace sluice::bpmn {

/// The name in the element's `delegateExpression`, without the `${}` around it; empty if it has a class instead.
[[nodiscard]] std::string bean_of(const Element& element);

/// Whether the element is a service task that `adopt_chains` takes care of.
[[nodiscard]] bool is_expanded_step(const Element& element);

/// Builds a chain over the nodes of each expanded step. Its `config` has each JSON object that the task holds, under
/// `extension:NAME`, `field:NAME` or `documentation`. Adds to `unsupported` the steps that form no whole chain.
void adopt_chains(GraphBuilder& graph, std::vector<std::pair<const Node*, std::string>>& unsupported);

}  // namespace sluice::bpmn
