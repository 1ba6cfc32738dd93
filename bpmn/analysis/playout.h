#pragma once

#include <optional>
#include <vector>

#include "bpmn/model/process.h"

/// Answers in linear time for the parts of a process that have no loop.
namespace sluice::bpmn {

/// The nodes that sequence flows lead to from these, each after all its predecessors among them. Empty if there is a
/// cycle or a boundary event on the way.
[[nodiscard]] std::optional<std::vector<const Node*>> straight_order(const Process& process,
                                                                     const std::vector<const Node*>& starts);

/// Whether tokens that enter these nodes are all consumed if each condition holds. False also if there is no
/// `straight_order`, so it proves nothing.
[[nodiscard]] bool ends_straight(const Process& process, const std::vector<const Node*>& tokens);

}  // namespace sluice::bpmn
