#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "bpmn/value/time.h"

namespace sluice::jobexecutor {

/// How to reach the cluster.
struct SlurmSettings {
    /// What stands before each of Slurm's commands, such as `ssh login1`.
    std::vector<std::string> prefix;
    /// The `slurm.conf`; empty for the one that Slurm finds by itself.
    std::string conf;
    Duration poll_interval = std::chrono::seconds(5);
};

}  // namespace sluice::jobexecutor
