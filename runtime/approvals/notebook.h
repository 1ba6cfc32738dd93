#pragma once

#include <string>

#include "bpmn/value/json.h"
#include "runtime/state/rows.h"

/// The JSON object in the `approval` member of an execution or a task.
namespace sluice::runtime {

/// Null if it has no such member.
[[nodiscard]] Json noted(const Text& notebook, const std::string& name);
/// A null value removes the member, and a notebook with no members is empty.
void note(Text& notebook, const std::string& name, const Json& value);

}  // namespace sluice::runtime
