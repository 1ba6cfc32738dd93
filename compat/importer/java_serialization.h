#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "bpmn/value/value.h"

namespace sluice::importer {

/// What references to earlier objects may add to the JSON, which a small stream could otherwise blow up.
inline constexpr std::size_t max_repeated_bytes = std::size_t{16} << 20U;
inline constexpr int max_serialized_depth = 100;

/// Reads a Java serialization stream as data, and runs nothing. Strings, numbers and booleans become such values. The
/// JDK's lists, sets, arrays, and maps with string keys become JSON. Empty if the stream holds anything else anywhere,
/// has a cycle, is damaged, or passes a limit.
[[nodiscard]] std::optional<Value> read_serialized(std::string_view stream);

}  // namespace sluice::importer
