#pragma once

#include "bpmn/templates/document.h"
#include "bpmn/templates/entry.h"

/// The two JSON forms of a topology. Each reader throws Fault::Invalid, and ignores members that it does not know.
namespace sluice::bpmn::templates {

/// `{nodes, gateways, edges}`.
[[nodiscard]] Topology read_view_content(const Entry& content);

/// A list of `FlowElementDTO`, whose tasks have a `BaseExecuteConfig`.
[[nodiscard]] Topology read_flow_elements(const std::vector<Entry>& elements, const Handlers& handlers);

}  // namespace sluice::bpmn::templates
