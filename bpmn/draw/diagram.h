#pragma once

#include <optional>
#include <vector>

#include "bpmn/draw/geometry.h"
#include "bpmn/load/xml.h"

namespace sluice::bpmn::draw {

struct Shape {
    const Element* element = nullptr;
    Box box;
    /// Where the modeler put a label that stands outside the shape.
    std::optional<Box> label;
    /// Sub-processes: whether the contents are shown.
    bool expanded = false;
    /// Pools and lanes.
    bool horizontal = true;
    /// Where an outside label goes that has no place of its own.
    bool label_above = false;

    /// Whether other shapes stand on it.
    [[nodiscard]] bool is_backdrop() const {
        return expanded || element->is("participant") || element->is("lane") || element->is("group");
    }
};

struct Edge {
    const Element* element = nullptr;
    /// At least two, and no neighbours are equal.
    std::vector<Point> points;
    std::optional<Box> label;
    /// The shape that a sequence flow leaves, if it is known.
    const Element* source = nullptr;
};

/// Where the elements of a file stand. Points into the file's tree.
struct Diagram {
    std::vector<Shape> shapes;
    std::vector<Edge> edges;
};

/// The file's drawing of the process, with the other pools beside it, or else an automatic one.
/// Throws Fault::TooLarge.
[[nodiscard]] Diagram diagram_of(const Element& process);

/// Arranges the nodes and sequence flows from left to right, with every sub-process expanded.
[[nodiscard]] Diagram lay_out(const Element& process);

/// Where a line from the centre of the box towards the point leaves the box.
[[nodiscard]] Point border_towards(const Box& box, Point point);

/// The `Bounds` of a shape or label, and the points of an edge. Numbers are clamped, and unreadable ones are 0.
/// An edge with more points than any modeler draws has none.
[[nodiscard]] std::optional<Box> read_bounds(const Element& drawn);
[[nodiscard]] std::vector<Point> read_waypoints(const Element& drawn);

}  // namespace sluice::bpmn::draw
