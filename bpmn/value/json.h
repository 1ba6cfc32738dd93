#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace sluice {

/// Include <nlohmann/json.hpp> only in source files that look inside one.
using Json = nlohmann::ordered_json;

inline constexpr int max_json_depth = 200;

/// Parses in linear time, keeping the order of keys and the digits of integers beyond 64 bits.
/// Throws Fault::Invalid, naming the place, for bad syntax or nesting deeper than `max_json_depth`.
[[nodiscard]] Json parse_json(std::string_view text);

/// Compact text. Use this rather than `dump`, which does not know how `parse_json` holds very large integers.
[[nodiscard]] std::string to_text(const Json& json);

/// The digits of a number that neither 64 bits nor a double can hold, or else empty. `is_number()` is false for such
/// a node; `Value::of_json` reads it like any other number.
[[nodiscard]] std::string_view long_number(const Json& json);

}  // namespace sluice
