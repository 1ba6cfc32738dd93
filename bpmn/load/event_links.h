#pragma once

#include "bpmn/load/graph_builder.h"
#include "bpmn/load/problems.h"

/// What ties events to other nodes, once the whole graph is known.
namespace sluice::bpmn {

/// Adds a flow from each link throw to the link catch of the same name in its scope.
void connect_links(GraphBuilder& graph, Problems& problems);

/// Takes each compensation event out of its activity's boundary events, and gives the activity its handler.
void find_compensation_handlers(const Element& process, GraphBuilder& graph);

}  // namespace sluice::bpmn
