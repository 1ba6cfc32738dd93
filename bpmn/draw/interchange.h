#pragma once

#include <string>
#include <string_view>

namespace sluice::bpmn::draw {

/// The file as UTF-8 text that a BPMN viewer or modeler can show whole. Only what is missing is added, and the lines
/// of the model keep their numbers: a diagram for each process or collapsed sub-process whose nodes are not all drawn,
/// an edge for each flow that has none, and an id for what is drawn without one, such as `_flow_<source>__<target>`.
/// Throws Fault::Invalid if it is not BPMN, and Fault::TooLarge past the limit of a picture.
[[nodiscard]] std::string with_layout(std::string_view file);

}  // namespace sluice::bpmn::draw
