#pragma once

#include "bpmn/load/xml.h"
#include "bpmn/model/details.h"

/// The application's code that an element names, and the fields that it is given.
namespace sluice::bpmn {

using Fields = decltype(FieldTask::fields);

/// Leaves out the fields that are empty.
[[nodiscard]] Fields read_fields(const Element& owner);

/// Whether it has a `class` or a `delegateExpression`.
[[nodiscard]] bool names_delegate(const Element& element);
[[nodiscard]] Delegate read_delegate(const Element& element);

}  // namespace sluice::bpmn
