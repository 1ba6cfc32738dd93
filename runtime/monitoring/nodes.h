#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/monitoring/census.h"

/// Figures for the nodes of a definition's diagram, into which the steps of each chain are folded.
namespace sluice::runtime {

/// The id of the shape that stands for the node. The steps of a chain have their own only if the file has them.
[[nodiscard]] const std::string& shape_of(const bpmn::Node& node);

/// The activities at which an instance counts as being at the shape.
[[nodiscard]] std::vector<std::string> activities_of(const bpmn::Process& process, std::string_view shape);

struct NodeCounts {
    std::int64_t running = 0, failed = 0;
};

/// By shape, how many instances are there and how many have failed there.
[[nodiscard]] std::map<std::string, NodeCounts> count_by_node(const Survey& survey, const Id& definition_id,
                                                              const bpmn::Process& process);

/// By shape, the median time that a task, sub-process or waiting event took in the definition's latest instances.
[[nodiscard]] std::map<std::string, Duration> typical_durations(Engine& engine, Census& census, const Id& definition_id,
                                                                const bpmn::Process& process);

}  // namespace sluice::runtime
