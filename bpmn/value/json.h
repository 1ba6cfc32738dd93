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

}  // namespace sluice
