#pragma once

#include <string_view>

#include "bpmn/expression/expression.h"
#include "bpmn/load/problems.h"

namespace sluice::bpmn {

/// A condition in JUEL or as a JSON path, written in or on `at`. Bad syntax of a path is a problem.
[[nodiscard]] Expression condition_of(std::string_view text, const Element& at, Problems& problems);

/// The same for the text of the child with that tag, if there is one.
[[nodiscard]] Expression child_condition(const Element& parent, std::string_view tag, Problems& problems);

}  // namespace sluice::bpmn
