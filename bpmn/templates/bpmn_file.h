#pragma once

#include <string>

#include "bpmn/templates/wiring.h"

namespace sluice::bpmn::templates {

/// A BPMN file with one process and its diagram, for a topology that `wire` has completed.
[[nodiscard]] std::string write_bpmn(const Topology& wired, const std::string& key, const std::string& name);

}  // namespace sluice::bpmn::templates
