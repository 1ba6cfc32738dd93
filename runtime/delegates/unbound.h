#pragma once

#include <vector>

#include "bpmn/analysis/review.h"
#include "runtime/delegates/bindings.h"

namespace sluice::runtime {

/// A warning for each class, bean and script among the needs that nothing runs on a server with no Java bridge.
[[nodiscard]] std::vector<bpmn::Finding> unbound_among(const std::vector<bpmn::Need>& needs, const Bindings* bindings);

/// Logs those of a deployment's models.
void log_unbound(const std::vector<bpmn::Resource>& resources, const Bindings* bindings);

}  // namespace sluice::runtime
