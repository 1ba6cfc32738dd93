#include "bpmn/draw/diagram.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <unordered_set>

#include "bpmn/draw/draw.h"
#include "bpmn/error.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn::draw {
namespace {

constexpr double max_coordinate = 1'000'000;
constexpr std::size_t max_waypoints = 100;
/// Some modelers save a label's offset where its position belongs. Such a label is far from what it names.
constexpr double max_label_distance = 100;

using Index = std::unordered_map<std::string, const Element*>;

double read_number(const Element& element, std::string_view attribute) {
    const std::string text = element.get(attribute);
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::isfinite(number) ? std::clamp(number, -max_coordinate, max_coordinate) : 0;
}

Point read_point(const Element& element) { return {read_number(element, "x"), read_number(element, "y")}; }

std::optional<Box> read_label(const Element& drawn, const Box& named) {
    const Element* label = drawn.child("BPMNLabel", Space::Diagram);
    const std::optional<Box> box = label ? read_bounds(*label) : std::nullopt;
    const bool usable = box && box->width > 0 && named.inset(-max_label_distance).holds(box->centre());
    return usable ? box : std::nullopt;
}

void check_size(std::size_t elements) {
    if (elements > max_drawn_elements) {
        fail(Fault::TooLarge, "The diagram has {} elements; at most {} can be drawn", elements, max_drawn_elements);
    }
}

class PlaneReader {
public:
    PlaneReader(const Element& plane, const Index& index) : plane_(plane), index_(index) {
        for (const Element* drawn : plane.all("BPMNShape", Space::Diagram)) read_shape(*drawn);
    }

    [[nodiscard]] bool shows_all_of(const Element& process) const {
        return !shapes_.empty() &&
               std::all_of(process.children.begin(), process.children.end(), [&](const Element& node) {
                   return !is_flow_node(node) || !node.has("id") || places_.contains(&node);
               });
    }

    Diagram read(const Element& process) {
        check_size(plane_.children.size());
        // Modelers disagree about isExpanded, but not about what they draw inside.
        for (const Shape& shape : shapes_) {
            Shape* holder = find(shape.element->parent);
            if (holder && is_activity(*holder->element) && holder->box.holds(shape.box.centre()))
                holder->expanded = true;
        }
        for (const Shape& shape : shapes_) {
            if (is_in_sight(*shape.element)) diagram_.shapes.push_back(shape);
        }
        for (const Element* drawn : plane_.all("BPMNEdge", Space::Diagram)) {
            if (const Element* element = named(*drawn, "bpmnElement"))
                add_edge(*element, read_waypoints(*drawn), drawn);
        }
        process.walk([&](const Element& element) {
            if (element.is("sequenceFlow") && !joined_.contains(&element)) join_directly(element);
        });
        return std::move(diagram_);
    }

private:
    [[nodiscard]] const Element* named(const Element& by, std::string_view attribute) const {
        const auto found = index_.find(by.reference(attribute));
        return found == index_.end() ? nullptr : found->second;
    }

    Shape* find(const Element* element) {
        const auto found = places_.find(element);
        return found == places_.end() ? nullptr : &shapes_[found->second];
    }

    bool is_in_sight(const Element& element) {
        const Shape* holder = is_activity(*element.parent) ? find(element.parent) : nullptr;
        return !holder || !is_container(*holder->element) || (holder->expanded && is_in_sight(*holder->element));
    }

    void read_shape(const Element& drawn) {
        const Element* element = named(drawn, "bpmnElement");
        const std::optional<Box> box = read_bounds(drawn);
        if (!element || !box || box->width <= 0 || box->height <= 0) return;
        if (!places_.emplace(element, shapes_.size()).second) return;
        shapes_.push_back({element, *box, read_label(drawn, *box), is_activity(*element) && drawn.flag("isExpanded"),
                           drawn.flag("isHorizontal", box->width >= box->height)});
    }

    void add_edge(const Element& element, std::vector<Point> points, const Element* drawn) {
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() < 2 || !is_in_sight(element)) return;
        Box extent{points.front().x, points.front().y};
        for (const Point point : points) extent = extent.including(point);
        joined_.insert(&element);
        diagram_.edges.push_back({&element, std::move(points), drawn ? read_label(*drawn, extent) : std::nullopt,
                                  named(element, "sourceRef")});
    }

    void join_directly(const Element& flow) {
        const Shape* source = find(named(flow, "sourceRef"));
        const Shape* target = find(named(flow, "targetRef"));
        if (!source || !target) return;
        add_edge(flow,
                 {border_towards(source->box, target->box.centre()), border_towards(target->box, source->box.centre())},
                 nullptr);
    }

    const Element& plane_;
    const Index& index_;
    std::vector<Shape> shapes_;
    /// Positions in `shapes_`.
    std::unordered_map<const Element*, std::size_t> places_;
    std::unordered_set<const Element*> joined_;
    Diagram diagram_;
};

}  // namespace

Point border_towards(const Box& box, Point point) {
    const Point way = point - box.centre();
    return box.centre() +
           way * (1 / std::max({2 * std::abs(way.x) / box.width, 2 * std::abs(way.y) / box.height, 1.0}));
}

std::optional<Box> read_bounds(const Element& drawn) {
    const Element* bounds = drawn.child("Bounds", Space::Foreign);
    if (!bounds) return std::nullopt;
    const Point corner = read_point(*bounds);
    return Box{corner.x, corner.y, read_number(*bounds, "width"), read_number(*bounds, "height")};
}

std::vector<Point> read_waypoints(const Element& drawn) {
    std::vector<Point> points;
    for (const Element* waypoint : drawn.all("waypoint", Space::Foreign)) points.push_back(read_point(*waypoint));
    if (points.size() > max_waypoints) points.clear();
    return points;
}

Diagram diagram_of(const Element& process) {
    Index index;
    std::size_t size = 0;
    // The process comes first, because other processes of the file may use the same ids.
    for (const Element* top : {&process, process.parent}) {
        top->walk([&](const Element& element) {
            if (element.space != Space::Bpmn || !element.parent) return;
            if (element.has("id")) index.emplace(element.get("id"), &element);
            if (top == &process && (is_flow_node(element) || element.is("sequenceFlow"))) ++size;
        });
    }
    check_size(size);
    for (const Element* diagram : process.parent->all("BPMNDiagram", Space::Diagram)) {
        for (const Element* plane : diagram->all("BPMNPlane", Space::Diagram)) {
            if (PlaneReader reader(*plane, index); reader.shows_all_of(process)) return reader.read(process);
        }
    }
    return lay_out(process);
}

}  // namespace sluice::bpmn::draw
