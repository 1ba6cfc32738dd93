#include "bpmn/draw/draw.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <unordered_set>

#include "bpmn/draw/diagram.h"
#include "bpmn/draw/picture.h"
#include "bpmn/draw/symbols.h"
#include "bpmn/load/outline.h"

namespace sluice::bpmn::draw {
namespace {

using MarkedElements = std::map<const Element*, Mark>;

/// Moves the marks of elements that are out of sight to what hides them.
MarkedElements place_marks(const Element& process, const Diagram& diagram, const Marks& marks) {
    std::unordered_set<const Element*> visible;
    for (const Shape& shape : diagram.shapes) visible.insert(shape.element);
    MarkedElements placed;
    process.walk([&](const Element& element) {
        const auto mark = is_flow_node(element) ? marks.find(element.get("id")) : marks.end();
        if (mark == marks.end()) return;
        const Element* shown = &element;
        while (shown != &process && !visible.contains(shown)) shown = shown->parent;
        placed[shown] = std::max(placed[shown], mark->second);
    });
    return placed;
}

void keep_labels_off_lines(Diagram& diagram) {
    const auto pixel = [](Point point) { return std::pair(std::lround(point.x), std::lround(point.y)); };
    std::set<std::pair<long, long>> ends;
    for (const Edge& edge : diagram.edges) ends.insert({pixel(edge.points.front()), pixel(edge.points.back())});
    for (Shape& shape : diagram.shapes) {
        const double middle = shape.box.centre().x;
        shape.label_above =
            ends.contains(pixel({middle, shape.box.bottom()})) && !ends.contains(pixel({middle, shape.box.y}));
    }
}

/// From the back: whatever holds other shapes, largest first; lines; nodes; boundary events.
Picture paint(Diagram diagram, const MarkedElements& marks) {
    const auto depth = [](const Shape& shape) {
        const int layer = shape.is_backdrop() ? 0 : shape.element->is("boundaryEvent") ? 2 : 1;
        return std::pair(layer, layer == 0 ? -shape.box.width * shape.box.height : 0);
    };
    std::stable_sort(diagram.shapes.begin(), diagram.shapes.end(),
                     [&](const Shape& left, const Shape& right) { return depth(left) < depth(right); });
    Picture picture;
    const auto paint_shapes = [&](bool backdrops) {
        for (const Shape& shape : diagram.shapes) {
            if (shape.is_backdrop() != backdrops) continue;
            const auto mark = marks.find(shape.element);
            picture.push_back(paint_shape(shape, mark == marks.end() ? std::nullopt : std::optional(mark->second)));
        }
    };
    paint_shapes(true);
    for (const Edge& edge : diagram.edges) picture.push_back(paint_edge(edge));
    paint_shapes(false);
    return picture;
}

}  // namespace

std::string draw_process(std::string_view file, std::string_view key, Format format, const Marks& marks) {
    // Pango's fonts belong to one thread at a time. Taking turns also keeps the memory to one image's.
    static std::mutex turn;
    const std::lock_guard lock(turn);

    const auto root = parse_xml(file);
    const Element& process = require_process(*root, key);
    Diagram diagram = diagram_of(process);
    keep_labels_off_lines(diagram);
    const MarkedElements marked = place_marks(process, diagram, marks);
    const Picture picture = paint(std::move(diagram), marked);
    return format == Format::Png ? to_png(picture) : to_svg(picture);
}

}  // namespace sluice::bpmn::draw
