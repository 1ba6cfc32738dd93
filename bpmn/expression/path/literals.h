#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bpmn/expression/lexer.h"

/// The constants of path conditions. Both throw Fault::Execution for bad syntax.
namespace sluice::bpmn {

/// A text, a number with every digit as written, `true`, `false`, `null`, or a list of those.
[[nodiscard]] Value read_literal(TokenReader& tokens);

/// Reads `/pattern/flags` and moves `position` past it. The result is a pattern for a whole text.
[[nodiscard]] std::string read_pattern(std::string_view source, std::size_t& position);

}  // namespace sluice::bpmn
