#pragma once

#include "runtime/interpreter/tokens.h"

/// The life of a task, whether it belongs to an instance or stands alone.
namespace sluice::runtime {

/// What the model says of a token's tasks. A start event has one while its instance is back with the starter.
[[nodiscard]] const bpmn::UserTask& task_model_of(const Node& node);

/// The task, for changing, with its time of last update set.
Task& edit_task(Run& run, const Task& task);

/// Throws Fault::Conflict if it is suspended. `verb` completes "Cannot ... the task".
void require_active(const Task& task, std::string_view verb);

/// Runs the task's listeners for `create`, `assignment`, `complete` or `delete`.
void notify_task(Run& run, const Task& task, std::string_view event);

/// If that changes the assignee, they become a participant and the `assignment` listeners run.
void assign_task(Run& run, const Task& task, const Text& assignee);
void set_task_owner(Run& run, const Task& task, const Text& owner);

/// Adds a candidate or another link. Exactly one of `user` and `group` is not empty.
void link_task(Run& run, const Task& task, std::string type, std::string user, std::string group);

/// Runs the `delete` listeners, then moves the task, its variables, links and sub-tasks into history.
void end_task(Run& run, const Task& task, const Ending& ending);
/// The same without the listeners, for a task that was never offered to anyone.
void archive_task(Run& run, const Task& task, const Ending& ending);

}  // namespace sluice::runtime
