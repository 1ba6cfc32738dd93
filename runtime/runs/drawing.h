#pragma once

#include <string>
#include <vector>

#include "runtime/engine/command.h"

/// A definition's tasks as drawn, in the form that lets the database derive their statuses.
namespace sluice::runtime {

/// As much as a status needs: a JSON array of `{id, name, activities}`.
[[nodiscard]] std::string outline_of(const bpmn::Process& process);

/// A JSON object that has, for each task with any, the ids of the tasks directly before it.
[[nodiscard]] std::string predecessors_in(const bpmn::Process& process);

/// The outline, with all else that the views show of each task.
[[nodiscard]] std::string drawing_of(const bpmn::Process& process);

/// Adds the definition's whole drawing to the commit, for the views, unless it is stored.
void record_drawing(Command& command, const Id& definition_id, const bpmn::Process& process);

/// The drawn tasks that a run which begins at `start` never comes to.
[[nodiscard]] std::vector<std::string> tasks_passed_over(const bpmn::Process& process, const bpmn::Node& start);

/// Those of them that stand at the top level and lead to where the outermost instance was started, in document order.
[[nodiscard]] std::vector<const bpmn::Node*> tasks_before_start(const Execution& instance);

}  // namespace sluice::runtime
