#pragma once

#include <optional>

#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/objects.h"

namespace sluice::runtime {

/// Runs a script in the Java bridge, and returns its result. Empty if there is no bridge, or if the script is
/// JavaScript that needs none of Java's classes, beans or serialized values.
[[nodiscard]] std::optional<Value> run_in_bridge(Objects& objects, Holder holder, const bpmn::Script& script,
                                                 const ScriptSetting& setting);

}  // namespace sluice::runtime
