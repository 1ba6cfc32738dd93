#pragma once

#include <string_view>

#include "bpmn/draw/picture.h"

namespace sluice::bpmn::draw {

/// Adds the icon for a tag such as `userTask` or `timerEventDefinition`, or nothing if there is none. At scale 1 it is
/// about 20 wide. A `solid` icon is dark, as those of throwing events are.
void add_icon(Symbol& symbol, std::string_view name, Point centre, double scale, bool solid = false);

}  // namespace sluice::bpmn::draw
