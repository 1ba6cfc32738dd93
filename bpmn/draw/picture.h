#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/draw/geometry.h"

/// Outlines and text, ready to be written in any format.
namespace sluice::bpmn::draw {

/// 0xRRGGBB.
using Colour = std::uint32_t;
inline constexpr Colour ink = 0x22242A;
inline constexpr Colour paper = 0xFFFFFF;

struct Path {
    /// One of SVG's absolute commands `M`, `L`, `C` and `Z`.
    struct Step {
        char verb;
        std::vector<Point> points;
    };
    std::vector<Step> steps;

    [[nodiscard]] static Path through(const std::vector<Point>& points);
    [[nodiscard]] static Path rectangle(const Box& box, double radius = 0);
    [[nodiscard]] static Path ellipse(const Box& box);
    /// Reads words such as `M 0 0 4 4 8 0 Z`, where `M` takes any number of points to join, `L` goes on from the last
    /// one, `C` takes a curve's three, and `O x y r` is a circle. The outline's (0, 0) lands on `origin`, and its
    /// (1, 0) on `origin + unit`.
    [[nodiscard]] static Path of_outline(std::string_view outline, Point origin, Point unit = {1, 0});
};

struct Style {
    Colour stroke = ink;
    std::optional<Colour> fill;
    double width = 1.5;
    /// The lengths of a dash and a gap; zero for a solid line.
    std::array<double, 2> dashes{};
};

struct Figure {
    Path path;
    Style style;
};

/// One line of text.
struct Caption {
    std::string text;
    /// On the baseline.
    Point middle;
    double width = 0;
    double size = 0;
    /// Whether it reads from the bottom to the top.
    bool turned = false;
};

/// What stands for one element.
struct Symbol {
    std::string id;
    /// `current`, `failed` or empty.
    std::string_view state;
    std::vector<Figure> figures;
    std::vector<Caption> captions;
};

/// From the back to the front.
using Picture = std::vector<Symbol>;

/// All of the picture and a margin. It reaches to the origin, so that a frontend can lay the model's own coordinates
/// over the image.
[[nodiscard]] Box extent_of(const Picture& picture);

/// For one thread at a time.
[[nodiscard]] std::string to_png(const Picture& picture);
[[nodiscard]] std::string to_svg(const Picture& picture);

}  // namespace sluice::bpmn::draw
