#pragma once

#include <vector>

#include "bpmn/load/xml.h"
#include "bpmn/model/form.h"

namespace sluice::bpmn {

/// The `formProperty` extensions of a start event or a user task.
[[nodiscard]] std::vector<FormProperty> read_form(const Element& element);

}  // namespace sluice::bpmn
