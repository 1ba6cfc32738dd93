#pragma once

#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// The value of a mapping's source; null for a variable that is not there.
[[nodiscard]] Value mapped_value(Run& run, const bpmn::Mapping& mapping, const Execution& from);

/// The values of the mappings' sources, under their targets' names.
[[nodiscard]] NamedValues mapped_values(Run& run, const std::vector<bpmn::Mapping>& mappings, const Execution& from);

/// Sets each target from its source, one after another.
void map_variables(Run& run, const std::vector<bpmn::Mapping>& mappings, const Execution& from, const Execution& to,
                   Reach reach = Reach::Nearest);

/// The same for sources that are not variables, but are among `offered`.
void map_offered(Run& run, const std::vector<bpmn::Mapping>& mappings, const NamedValues& offered, const Execution& to);

}  // namespace sluice::runtime
