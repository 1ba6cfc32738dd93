#include "bpmn/draw/picture.h"

#include <cctype>

#include "bpmn/value/text.h"

namespace sluice::bpmn::draw {
namespace {

/// A cubic curve is closest to a quarter circle with its control points this far towards the corner.
constexpr double roundness = 0.5523;

Path rounded(const Box& box, Point radius) {
    const std::array<Point, 4> corners{
        {{box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}, box.corner()}};
    const std::array<Point, 4> headings{{{radius.x, 0}, {0, radius.y}, {-radius.x, 0}, {0, -radius.y}}};
    Path path;
    for (std::size_t side = 0; side < corners.size(); ++side) {
        const Point corner = corners[side];
        const Point in = headings[side];
        const Point out = headings[(side + 1) % corners.size()];
        path.steps.push_back({side == 0 ? 'M' : 'L', {corner - in}});
        path.steps.push_back({'C', {corner - in * (1 - roundness), corner + out * (1 - roundness), corner + out}});
    }
    path.steps.push_back({'Z', {}});
    return path;
}

}  // namespace

Path Path::through(const std::vector<Point>& points) {
    Path path;
    for (const Point point : points) path.steps.push_back({path.steps.empty() ? 'M' : 'L', {point}});
    return path;
}

Path Path::rectangle(const Box& box, double radius) {
    return rounded(box, {std::min(radius, box.width / 2), std::min(radius, box.height / 2)});
}

Path Path::ellipse(const Box& box) { return rounded(box, {box.width / 2, box.height / 2}); }

Path Path::of_outline(std::string_view outline, Point origin, Point unit) {
    const std::vector<std::string> words = split(outline, ' ');
    auto word = words.begin();
    const auto next_point = [&] {
        const double along = std::stod(*word++);
        const double across = std::stod(*word++);
        return origin + unit * along + Point{-unit.y, unit.x} * across;
    };
    Path path;
    while (word != words.end()) {
        const char verb = std::isupper(static_cast<unsigned char>(word->front())) != 0 ? word++->front() : 'L';
        if (verb == 'O') {
            const Point centre = next_point();
            const double diameter = 2 * std::stod(*word++) * unit.length();
            const Path circle = ellipse(Box::around(centre, {diameter, diameter}));
            path.steps.insert(path.steps.end(), circle.steps.begin(), circle.steps.end());
            continue;
        }
        std::vector<Point> points(verb == 'Z' ? 0 : verb == 'C' ? 3 : 1);
        for (Point& point : points) point = next_point();
        path.steps.push_back({verb, std::move(points)});
    }
    return path;
}

Box extent_of(const Picture& picture) {
    constexpr Point margin{10, 10};
    Box extent{0, 0, margin.x, margin.y};
    const auto include = [&](Point point) { extent = extent.including(point - margin).including(point + margin); };
    for (const Symbol& symbol : picture) {
        for (const Figure& figure : symbol.figures) {
            for (const Path::Step& step : figure.path.steps)
                std::for_each(step.points.begin(), step.points.end(), include);
        }
        for (const Caption& caption : symbol.captions) {
            const Point half = caption.turned ? Point{0, caption.width / 2} : Point{caption.width / 2, 0};
            include(caption.middle - half);
            include(caption.middle + half);
        }
    }
    const Point corner{std::floor(extent.x), std::floor(extent.y)};
    return {corner.x, corner.y, std::ceil(extent.right() - corner.x), std::ceil(extent.bottom() - corner.y)};
}

}  // namespace sluice::bpmn::draw
