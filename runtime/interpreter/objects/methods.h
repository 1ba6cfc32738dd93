#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/interpreter/objects.h"
#include "runtime/interpreter/tasks.h"

/// The tables behind `execution` and `task`.
namespace sluice::runtime::objects {

/// One call of a method of an execution or a task.
struct Call {
    Objects& objects;
    Run& run;
    Holder self;
    std::span<const Value> arguments;

    [[nodiscard]] std::string text(std::size_t index) const { return arguments[index].to_string(); }
    [[nodiscard]] Text maybe_text(std::size_t index) const { return arguments[index].is_null() ? Text() : text(index); }
    [[nodiscard]] const Execution& execution() const { return *self.execution; }
    [[nodiscard]] const Execution& instance() const { return run.root.instance_of(*self.execution); }
    [[nodiscard]] const Task& task() const { return *self.task; }
    [[nodiscard]] Task& edit() const { return edit_task(run, *self.task); }
};

/// By name and number of arguments. A property `x` is read through `getX` or `isX`.
using Methods = std::map<std::pair<std::string_view, std::size_t>, Value (*)(const Call&)>;

/// What executions and tasks have in common, which is mostly their variables.
[[nodiscard]] const Methods& holder_methods();
[[nodiscard]] const Methods& execution_methods();
[[nodiscard]] const Methods& task_methods();

}  // namespace sluice::runtime::objects
