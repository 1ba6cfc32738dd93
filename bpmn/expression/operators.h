#pragma once

#include <cstdint>

#include "bpmn/value/value.h"

/// JUEL's operators. Each throws Fault::Execution for operands that it cannot convert.
namespace sluice::bpmn {

enum class Operator : std::uint8_t {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
};

/// Any operator from `Add` on.
[[nodiscard]] Value calculate(Operator op, const Value& left, const Value& right);

/// Any operator from `Equal` to `GreaterOrEqual`.
[[nodiscard]] bool compare(Operator op, const Value& left, const Value& right);

[[nodiscard]] Value negate(const Value& value);

[[nodiscard]] bool is_empty(const Value& value);

/// Java's `equals`: the same type and content, where the order of the keys of a JSON object does not count.
[[nodiscard]] bool is_same(const Value& left, const Value& right);

}  // namespace sluice::bpmn
