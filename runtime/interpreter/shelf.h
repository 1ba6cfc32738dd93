#pragma once

#include "runtime/state/rows.h"

namespace sluice::runtime {

/// The `collector_id` of the variables that are set aside for an execution.
[[nodiscard]] inline Id shelf_of(const Execution& execution) { return entry_id(execution.id, 1); }

}  // namespace sluice::runtime
