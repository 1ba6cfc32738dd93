#pragma once

#include <optional>

#include "bpmn/draw/diagram.h"
#include "bpmn/draw/draw.h"
#include "bpmn/draw/picture.h"

/// BPMN's notation. For one thread at a time.
namespace sluice::bpmn::draw {

[[nodiscard]] Symbol paint_shape(const Shape& shape, std::optional<Mark> mark);
[[nodiscard]] Symbol paint_edge(const Edge& edge);

/// The box for a label that stands free, with the middle of its top edge at `top`.
[[nodiscard]] Box label_below(Point top, double width = 0);
/// The same where the modeler put one. Its fonts were not these, so the text gets a little more room.
[[nodiscard]] Box label_in(const Box& saved);

}  // namespace sluice::bpmn::draw
