#pragma once

#include <cstdint>
#include <string>

#include "bpmn/value/decimal.h"
#include "bpmn/value/value.h"

/// JUEL's conversions, for operands and for the arguments of methods. Each throws Fault::Execution, naming the value,
/// if it cannot be converted.
namespace sluice::bpmn {

/// Java reads the digits of any script in an integer or a decimal, such as the full-width ones of Chinese keyboards.
[[nodiscard]] std::string with_ascii_digits(std::string_view text);

/// Null is false. A string is true only if it is `true` in any case. A number is an error.
[[nodiscard]] bool to_boolean(const Value& value);

/// For all the numbers, null and the empty string are zero and any other string is parsed. A fraction is dropped
/// from a number but is an error in a string. A number that is too large is narrowed as Java narrows it.
[[nodiscard]] std::int64_t to_long(const Value& value);
[[nodiscard]] std::int32_t to_int(const Value& value);
[[nodiscard]] double to_double(const Value& value);
[[nodiscard]] Decimal to_decimal(const Value& value);
/// As `to_decimal`, but a string must hold a whole number.
[[nodiscard]] Decimal to_big_integer(const Value& value);

/// Null is the empty text. Never fails.
[[nodiscard]] std::string to_text(const Value& value);

/// The elements of a list, or else the parts of the text between commas.
[[nodiscard]] std::vector<std::string> to_texts(const Value& value);

/// For messages: `null`, or the type and content, as in `string 'abc'`.
[[nodiscard]] std::string describe(const Value& value);

}  // namespace sluice::bpmn
