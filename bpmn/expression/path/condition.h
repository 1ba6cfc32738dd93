#pragma once

#include <string_view>

#include "bpmn/expression/expression.h"

/// Conditions written as JSON paths over the variables, such as `$.amount < 50000`.
namespace sluice::bpmn {

/// Whether `$.` or `$[` comes before any part in JUEL.
[[nodiscard]] bool is_path_condition(std::string_view source);

/// Throws Fault::Execution for bad syntax. The result gives true or false. For a missing field or a wrong type it
/// throws Fault::Invalid, naming the path, since whoever sent the data can correct it.
[[nodiscard]] Expression path_condition(std::string_view source);

}  // namespace sluice::bpmn
