#pragma once

#include <map>
#include <optional>

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

using NamedValues = std::vector<std::pair<std::string, Value>>;

/// An execution or a task, as a place that holds variables.
struct Holder {
    Holder(const Execution& holder) : execution(&holder) {}  // NOLINT(google-explicit-constructor)
    Holder(const Task& holder) : task(&holder) {}            // NOLINT(google-explicit-constructor)

    [[nodiscard]] const Id& id() const { return task ? task->id : execution->id; }
    /// Where a name is looked for next: a task's execution, or an execution's parent. Never the calling instance.
    [[nodiscard]] std::optional<Holder> outer(const Root& root) const;

    const Execution* execution = nullptr;
    const Task* task = nullptr;
};

enum class Reach {
    /// The holder alone.
    Local,
    /// The nearest holder of that name, from the holder outwards. A new variable goes to the outermost.
    Nearest,
};

/// A transient variable hides a stored one of its holder.
[[nodiscard]] std::optional<Value> get_variable(Run& run, Holder holder, std::string_view name,
                                                Reach reach = Reach::Nearest);
[[nodiscard]] std::map<std::string, Value> all_variables(Run& run, Holder holder, Reach reach = Reach::Nearest);

void set_variable(Run& run, Holder holder, std::string_view name, Value value, Reach reach = Reach::Nearest);
void set_variables(Run& run, Holder holder, const NamedValues& values, Reach reach = Reach::Nearest);
/// Lasts until the commit.
void set_transient(Run& run, Holder holder, std::string_view name, Value value, Reach reach = Reach::Nearest);
/// Removes it from history too.
void remove_variable(Run& run, Holder holder, std::string_view name, Reach reach = Reach::Nearest);

/// Moves the holder's variables into history.
void archive_variables(Run& run, Holder holder);

/// Stores a value for the execution where no expression sees it: what a round or a worker has delivered.
const Variable& set_aside(Run& run, const Execution& execution, std::string name, Value value);
[[nodiscard]] std::vector<const Variable*> variables_aside(const Root& root, const Execution& execution);
void drop_variables_aside(Run& run, const Execution& execution);

}  // namespace sluice::runtime
