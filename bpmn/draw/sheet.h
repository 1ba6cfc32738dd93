#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sluice::bpmn::draw {

/// A BPMN file for a viewer in a browser, with the picture that `draw_process` would draw: in UTF-8, with coordinates
/// for every node, with all ids escaped as by `escape_id`, and with no expression, script or extension.
/// A flow with no id gets `_flow_<source>__<target>`, and a task with no name shows its id.
/// Without a key it shows the first process that has any node. The model need not be valid.
/// Throws XmlError, Fault::NotFound, and Fault::TooLarge past the limit of `draw_process`.
[[nodiscard]] std::string write_sheet(std::string_view file, const std::optional<std::string>& key);

}  // namespace sluice::bpmn::draw
