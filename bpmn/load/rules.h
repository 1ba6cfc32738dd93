#pragma once

#include "bpmn/load/graph_builder.h"
#include "bpmn/load/problems.h"

namespace sluice::bpmn {

/// Checks the rules that concern several nodes. Every flow and boundary event must be in place, and every event must
/// still hold its Event.
void check_graph(const GraphBuilder& graph, Problems& problems);

}  // namespace sluice::bpmn
