#pragma once

#include <string>

#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// What a report says of a running instance, as JSON: `{name, params, nodes: [{id, name, status, message, params,
/// result}]}`. A node's `params` are those of its latest attempt. It holds no token. Read from the database.
[[nodiscard]] std::string summarise_run(Engine& engine, const Id& instance_id);

}  // namespace sluice::runtime
