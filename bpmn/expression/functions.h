#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "bpmn/expression/expression.h"

/// The functions that expressions may call, each named with its prefix, as in `vars:get`.
namespace sluice::bpmn {

/// Whether the functions with this prefix take the name of a variable first.
[[nodiscard]] bool is_variables_prefix(std::string_view prefix);

/// Throws Fault::Execution unless there is such a function, and it takes that many arguments.
void check_function(std::string_view name, std::size_t arguments);

/// For a call that has been checked. A function on a variable is given the variable's value, not its name.
[[nodiscard]] Value call_function(Names& names, std::string_view name, std::span<const Value> arguments);

}  // namespace sluice::bpmn
