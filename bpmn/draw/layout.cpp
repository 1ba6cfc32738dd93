#include <algorithm>
#include <unordered_map>

#include "bpmn/draw/diagram.h"
#include "bpmn/draw/grid.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn::draw {
namespace {

constexpr Point event_size{36, 36};
constexpr Point gateway_size{50, 50};
constexpr Point task_size{120, 80};
/// Between columns and between rows. Lines that cannot go straight run along the middle of these.
constexpr Point gutter{70, 70};
/// The room for a sub-process's name.
constexpr double heading = 10;
constexpr double boundary_pitch = 44;

/// A diagram whose corner is at the origin.
struct Block {
    Diagram diagram;
    Point size;
};

struct Item {
    const Element* element = nullptr;
    /// For a sub-process, its contents. For any node, its size.
    Block inside;
    std::vector<const Element*> boundary_events;
    Box box;
};

/// The columns or the rows.
class Tracks {
public:
    explicit Tracks(double gap) : gap_(gap) {}

    void widen(std::size_t track, double size) {
        sizes_.resize(std::max(sizes_.size(), track + 1));
        sizes_[track] = std::max(sizes_[track], size);
    }
    /// Call once, after `widen` and before the rest.
    void settle() {
        for (const double size : sizes_) borders_.push_back(borders_.back() + size + gap_);
    }
    /// The middle of the gutter before the track.
    [[nodiscard]] double before(std::size_t track) const { return borders_[track]; }
    [[nodiscard]] double after(std::size_t track) const { return borders_[track + 1]; }
    [[nodiscard]] double middle(std::size_t track) const { return (before(track) + after(track)) / 2; }
    [[nodiscard]] double extent() const { return borders_.back() + margin; }

private:
    static constexpr double margin = 12;
    double gap_;
    std::vector<double> sizes_, borders_{margin};
};

Point left_of(const Box& box) { return {box.x, box.centre().y}; }
Point right_of(const Box& box) { return {box.right(), box.centre().y}; }
Point top_of(const Box& box) { return {box.centre().x, box.y}; }
Point bottom_of(const Box& box) { return {box.centre().x, box.bottom()}; }

class ScopeLayout {
public:
    explicit ScopeLayout(const Element& container) {
        // Boundary events come second, since they need their hosts.
        for (const bool boundary : {false, true}) {
            for (const Element& node : container.children) {
                if (is_flow_node(node) && node.is("boundaryEvent") == boundary) add_node(node);
            }
        }
        for (const Element* flow : container.all("sequenceFlow")) add_flow(*flow);
    }

    Block arrange() {
        const Grid grid(items_.size(), links_);
        for (std::size_t index = 0; index < items_.size(); ++index) {
            columns_.widen(grid.cell(index).column, items_[index].inside.size.x);
            rows_.widen(grid.cell(index).row, items_[index].inside.size.y);
        }
        columns_.settle();
        rows_.settle();
        for (std::size_t index = 0; index < items_.size(); ++index) place(items_[index], grid.cell(index));
        for (std::size_t index = 0; index < links_.size(); ++index) {
            const Element& source = *nodes_.at(flows_[index]->reference("sourceRef")).element;
            std::vector<Point> points = route(grid, links_[index], source);
            points.erase(std::unique(points.begin(), points.end()), points.end());
            diagram_.edges.push_back({flows_[index], std::move(points), std::nullopt, &source});
        }
        return {std::move(diagram_), {columns_.extent(), rows_.extent()}};
    }

private:
    /// For a boundary event, the item is its host.
    struct Entry {
        const Element* element;
        std::size_t item;
    };

    void add_node(const Element& node) {
        const auto host = node.has("attachedToRef") ? nodes_.find(node.reference("attachedToRef")) : nodes_.end();
        if (host != nodes_.end()) {
            Item& item = items_[host->second.item];
            item.boundary_events.push_back(&node);
            item.inside.size.x = std::max(item.inside.size.x, boundary_pitch * double(item.boundary_events.size() + 1));
            nodes_.emplace(node.get("id"), Entry{&node, host->second.item});
            return;
        }
        nodes_.emplace(node.get("id"), Entry{&node, items_.size()});
        Item& item = items_.emplace_back(Item{&node});
        if (is_container(node)) item.inside = ScopeLayout(node).arrange();
        if (item.inside.diagram.shapes.empty()) {
            item.inside.size = is_event(node) ? event_size : is_gateway(node) ? gateway_size : task_size;
        } else {
            item.inside.size.y += heading;
        }
    }

    void add_flow(const Element& flow) {
        const auto source = nodes_.find(flow.reference("sourceRef"));
        const auto target = nodes_.find(flow.reference("targetRef"));
        if (source == nodes_.end() || target == nodes_.end()) return;
        const bool from_boundary = source->second.element != items_[source->second.item].element;
        links_.push_back({source->second.item, target->second.item, from_boundary});
        flows_.push_back(&flow);
    }

    void place(Item& item, Grid::Cell cell) {
        item.box = Box::around({columns_.middle(cell.column), rows_.middle(cell.row)}, item.inside.size);
        diagram_.shapes.push_back({item.element, item.box, std::nullopt, !item.inside.diagram.shapes.empty()});
        const Point offset = item.box.corner() + Point{0, heading};
        for (Shape& shape : item.inside.diagram.shapes) {
            shape.box.x += offset.x;
            shape.box.y += offset.y;
            diagram_.shapes.push_back(shape);
        }
        for (Edge& edge : item.inside.diagram.edges) {
            for (Point& point : edge.points) point = point + offset;
            diagram_.edges.push_back(std::move(edge));
        }
        Point centre{item.box.right() - boundary_pitch / 2, item.box.bottom()};
        for (const Element* event : item.boundary_events) {
            diagram_.shapes.push_back({event, boundaries_[event] = Box::around(centre, event_size)});
            centre.x -= boundary_pitch;
        }
    }

    /// Takes the shortest of a few forms that crosses no node.
    [[nodiscard]] std::vector<Point> route(const Grid& grid, const Grid::Link& link, const Element& source) const {
        const Grid::Cell from = grid.cell(link.from);
        const Grid::Cell to = grid.cell(link.to);
        const Box& start = link.drops ? boundaries_.at(&source) : items_[link.from].box;
        const Box& end = items_[link.to].box;
        const bool forward = to.column > from.column;
        const bool down = to.row > from.row;
        const double approach = columns_.before(to.column);

        if (forward && (link.drops || is_gateway(source)) && down && grid.is_clear(from, {from.column, to.row}, to)) {
            return {bottom_of(start), {start.centre().x, end.centre().y}, left_of(end)};
        }
        if (forward && !link.drops && grid.is_clear(from, {to.column, from.row})) {
            if (from.row == to.row) return {right_of(start), left_of(end)};
            if (is_gateway(*items_[link.to].element) && grid.is_clear(from, {to.column, from.row}, to)) {
                return {right_of(start), {end.centre().x, start.centre().y}, down ? top_of(end) : bottom_of(end)};
            }
            return {right_of(start), {approach, start.centre().y}, {approach, end.centre().y}, left_of(end)};
        }
        // Ways back run above the row, and the others below it.
        const bool above = !forward && !link.drops;
        const double lane = above ? rows_.before(from.row) + gutter.y / 8 : rows_.after(from.row);
        const Point exit = above ? top_of(start) : bottom_of(start);
        if (from.row == to.row && link.from != link.to) {
            return {exit, {exit.x, lane}, {end.centre().x, lane}, above ? top_of(end) : bottom_of(end)};
        }
        return {exit, {exit.x, lane}, {approach, lane}, {approach, end.centre().y}, left_of(end)};
    }

    std::vector<Item> items_;
    std::unordered_map<std::string, Entry> nodes_;
    std::vector<Grid::Link> links_;
    /// The flow of each link.
    std::vector<const Element*> flows_;
    std::unordered_map<const Element*, Box> boundaries_;
    Tracks columns_{gutter.x}, rows_{gutter.y};
    Diagram diagram_;
};

}  // namespace

Diagram lay_out(const Element& process) { return ScopeLayout(process).arrange().diagram; }

}  // namespace sluice::bpmn::draw
