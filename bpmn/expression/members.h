#pragma once

#include <span>
#include <string_view>

#include "bpmn/expression/expression.h"

/// Properties and methods. Both throw Fault::Execution for a name that the receiver's type does not have.
namespace sluice::bpmn {

class NoNames : public Names {
public:
    std::optional<Value> find(std::string_view /*name*/) override { return std::nullopt; }
};

/// `receiver[key]`. Null for a null key, and for a field or element that a JSON value lacks.
[[nodiscard]] Value read_property(Names& names, const Value& receiver, const Value& key);

/// May return a leaf. A method that changes JSON tells `names`.
[[nodiscard]] Value call_method(Names& names, const Value& receiver, std::string_view name,
                                std::span<const Value> arguments);

[[nodiscard]] bool has_method(const Value& receiver, std::string_view name);

/// The name of a Java bean's method for a property: `isBlank` for `is` and `blank`.
[[nodiscard]] std::string accessor_name(std::string_view verb, std::string_view property);

}  // namespace sluice::bpmn
