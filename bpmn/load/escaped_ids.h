#pragma once

#include <string>
#include <string_view>

#include "bpmn/load/xml.h"

/// Modelers drop an element whose id is not an ASCII XML name. A file whose root has `sluice:escapedIds="true"` spells
/// each byte that they would refuse as `_xHH_`.
namespace sluice::bpmn {

[[nodiscard]] std::string escape_id(std::string_view id);

/// Restores the ids, and the references to them, if the file says that they are escaped.
void unescape_ids(Element& root);

}  // namespace sluice::bpmn
