#pragma once

#include "bpmn/expression/expression.h"
#include "bpmn/expression/tree.h"

namespace sluice::bpmn {

/// The value of a `Field` or an `Operation`. Throws Fault::Execution, naming the path, for a field that is missing.
[[nodiscard]] Value evaluate_path_term(const Term& term, Names& names);

}  // namespace sluice::bpmn
