#pragma once

#include <string_view>

#include "bpmn/expression/tree.h"

namespace sluice::bpmn {

/// Throws Fault::Execution for bad syntax, naming the place.
[[nodiscard]] Term parse_path_condition(std::string_view source);

}  // namespace sluice::bpmn
