#pragma once

#include "bpmn/load/loader.h"
#include "bpmn/load/xml.h"

namespace sluice::bpmn {

/// Makes the element, and all below it, name the built-in beans instead of their aliases.
void resolve_aliases(Element& element, const Aliases& aliases);

}  // namespace sluice::bpmn
