#pragma once

#include <cstddef>

#include "bpmn/load/definitions.h"
#include "bpmn/load/problems.h"
#include "bpmn/model/process.h"

namespace sluice::bpmn {

/// Fills `process` with the nodes, flows and data objects of its element, at every depth, and expands its chains.
/// Stops early once the process has more than `room` nodes and flows.
void read_contents(const Element& element, const Definitions& file, std::size_t room, Process& process,
                   Problems& problems);

}  // namespace sluice::bpmn
