#pragma once

#include <string_view>
#include <vector>

#include "bpmn/load/xml.h"

/// Tells the elements of a file apart by their tags alone, for whatever reads a file as it was written.
namespace sluice::bpmn {

[[nodiscard]] bool is_event(const Element& element);
[[nodiscard]] bool is_gateway(const Element& element);
/// A task, a call activity or any kind of sub-process.
[[nodiscard]] bool is_activity(const Element& element);
[[nodiscard]] bool is_flow_node(const Element& element);

/// The children of an event that say what it waits for or throws.
[[nodiscard]] std::vector<const Element*> event_definitions(const Element& event);

/// The node, flow, process or declaration that the element is, or is part of.
[[nodiscard]] const Element& owner_of(const Element& element);

/// The process with this id in a file. Throws Fault::NotFound.
[[nodiscard]] const Element& require_process(const Element& root, std::string_view key);

}  // namespace sluice::bpmn
