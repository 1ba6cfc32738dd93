#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bpmn/expression/tree.h"

namespace sluice::bpmn {

/// Reads plain text, with its escapes undone, and moves `position` to the next `${` or `#{` or to the end.
[[nodiscard]] std::string read_plain_text(std::string_view source, std::size_t& position);

/// Parses a text with any number of `${...}` parts. Throws Fault::Execution for bad syntax or an unknown function.
[[nodiscard]] Term parse_expression(std::string_view source);

}  // namespace sluice::bpmn
