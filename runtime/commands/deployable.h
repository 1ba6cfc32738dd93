#pragma once

#include <vector>

#include "bpmn/load/loader.h"
#include "runtime/state/root.h"

namespace sluice::runtime {

/// Loads the resources, and checks all else about a deployment that needs no database: that each start timer can be
/// set at `now`, and that no message starts two of the processes. Throws bpmn::InvalidModel.
[[nodiscard]] std::vector<bpmn::LoadedProcess> load_deployable(const std::vector<bpmn::Resource>& resources, Time now);

/// Makes `job` the timer of a start event of a process, and adds it to the root.
void set_start_timer(Root& root, Job job, const bpmn::Node& start);

}  // namespace sluice::runtime
