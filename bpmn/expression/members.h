#pragma once

#include <span>
#include <string_view>

#include "bpmn/value/value.h"

/// Properties and methods. Both throw Fault::Execution for a name that the receiver's type does not have.
namespace sluice::bpmn {

/// `receiver[key]`. Null for a null key, and for a field or element that a JSON value lacks.
[[nodiscard]] Value read_property(const Value& receiver, const Value& key);

[[nodiscard]] Value call_method(const Value& receiver, std::string_view name, std::span<const Value> arguments);

}  // namespace sluice::bpmn
