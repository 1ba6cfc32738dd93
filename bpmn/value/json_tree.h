#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bpmn/value/value.h"

namespace sluice {

/// The positions of the members that lead from the top of a JSON tree to one of its nodes.
using JsonRoute = std::vector<std::size_t>;

/// Empty unless `node` is itself a part of `tree`: an equal node does not count.
[[nodiscard]] std::optional<JsonRoute> route_to(const Json& tree, const Json& node);

/// The node at the end of a route, which must exist.
[[nodiscard]] const Json& follow(const Json& tree, const JsonRoute& route);
[[nodiscard]] Json& follow(Json& tree, const JsonRoute& route);

/// The value as a member of a JSON tree. Big numbers are numbers, and dates are ISO 8601 texts.
[[nodiscard]] Json as_json(const Value& value);

/// The same route as an array of member names and indexes.
[[nodiscard]] Json keys_along(const Json& root, const JsonRoute& route);

}  // namespace sluice
