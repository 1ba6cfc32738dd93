#include "bpmn/draw/symbols.h"
#include "bpmn/draw/text.h"
#include "bpmn/load/outline.h"

namespace sluice::bpmn::draw {
namespace {

constexpr Style hollow{ink, paper, 1.2};
constexpr Style solid{ink, ink, 1};
constexpr Style stroke{ink, std::nullopt, 1.2};

/// Each has its tip at (0, 0), and the line comes along the x axis.
constexpr std::string_view closed_arrow = "M 0 0 10 -4.5 10 4.5 Z";
constexpr std::string_view open_arrow = "M 9 -5 0 0 9 5";
constexpr std::string_view dot = "O 4 0 4";
constexpr std::string_view diamond = "M 0 0 8 -5 16 0 8 5 Z";
constexpr std::string_view slash = "M 6 5 13 -5";

/// Beside the middle of the longest straight part.
std::vector<Caption> place_name(const Edge& edge) {
    const std::string name = edge.element->get("name");
    if (edge.label) return set_text(name, label_in(*edge.label), Placement::Top);
    Point middle;
    Point longest;
    for (std::size_t index = 1; index < edge.points.size(); ++index) {
        const Point part = edge.points[index] - edge.points[index - 1];
        if (part.length() < longest.length()) continue;
        longest = part;
        middle = edge.points[index - 1] + part * 0.5;
    }
    Box box = label_below(middle);
    if (std::abs(longest.x) >= std::abs(longest.y)) {
        box.y -= box.height + 3;
        return set_text(name, box, Placement::Bottom);
    }
    return set_text(name, {middle.x + 5, middle.y - 8, box.width, box.height}, Placement::TopLeft);
}

}  // namespace

Symbol paint_edge(const Edge& edge) {
    const Element& element = *edge.element;
    const std::vector<Point>& points = edge.points;
    Symbol symbol{element.get("id"), {}, {{Path::through(points), stroke}}, place_name(edge)};
    const auto add_tip = [&](std::string_view outline, Point tip, Point next, const Style& style) {
        const Point way = next - tip;
        symbol.figures.push_back({Path::of_outline(outline, tip, way * (1 / way.length())), style});
    };
    const auto at_start = [&](std::string_view outline, const Style& style) {
        add_tip(outline, points[0], points[1], style);
    };
    const auto at_end = [&](std::string_view outline, const Style& style) {
        add_tip(outline, points.back(), points[points.size() - 2], style);
    };

    if (element.is("sequenceFlow")) {
        at_end(closed_arrow, solid);
        if (edge.source && edge.source->find("default") == symbol.id) {
            at_start(slash, stroke);
        } else if (edge.source && is_activity(*edge.source) && element.child("conditionExpression")) {
            at_start(diamond, hollow);
        }
    } else if (element.is("messageFlow")) {
        symbol.figures.front().style.dashes = {8, 5};
        at_start(dot, hollow);
        at_end(closed_arrow, hollow);
    } else {
        symbol.figures.front().style.dashes = {1.5, 4};
        const std::string direction = element.is("association") ? element.get("associationDirection") : "One";
        if (direction == "One" || direction == "Both") at_end(open_arrow, stroke);
        if (direction == "Both") at_start(open_arrow, stroke);
    }
    return symbol;
}

}  // namespace sluice::bpmn::draw
