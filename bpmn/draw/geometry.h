#pragma once

#include <algorithm>
#include <cmath>

/// In the units of BPMN's diagrams: pixels, with y growing downwards.
namespace sluice::bpmn::draw {

struct Point {
    double x = 0, y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(const Point&) const = default;
    [[nodiscard]] double length() const { return std::hypot(x, y); }
};

struct Box {
    double x = 0, y = 0, width = 0, height = 0;

    [[nodiscard]] static Box around(Point centre, Point size) {
        return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
    }
    [[nodiscard]] double right() const { return x + width; }
    [[nodiscard]] double bottom() const { return y + height; }
    [[nodiscard]] Point corner() const { return {x, y}; }
    [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
    [[nodiscard]] Box inset(double by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
    [[nodiscard]] bool holds(Point point) const {
        return point.x >= x && point.x <= right() && point.y >= y && point.y <= bottom();
    }
    [[nodiscard]] Box including(Point point) const {
        const Point low{std::min(x, point.x), std::min(y, point.y)};
        return {low.x, low.y, std::max(right(), point.x) - low.x, std::max(bottom(), point.y) - low.y};
    }
};

}  // namespace sluice::bpmn::draw
