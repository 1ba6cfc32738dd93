#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "bpmn/draw/picture.h"
#include "bpmn/draw/text.h"

/// Cairo's own SVG holds the outlines of letters. This one holds text that can be searched, and the elements' ids.
namespace sluice::bpmn::draw {
namespace {

std::string number(double value) { return fmt::format("{}", std::round(value * 100) / 100); }

std::string pair(Point point) { return number(point.x) + " " + number(point.y); }

std::string colour(Colour value) { return fmt::format("#{:06x}", value); }

void set(pugi::xml_node node, const char* attribute, const std::string& value) {
    node.append_attribute(attribute) = value.c_str();
}

void add_figure(pugi::xml_node group, const Figure& figure) {
    std::string data;
    for (const Path::Step& step : figure.path.steps) {
        data += step.verb;
        for (const Point point : step.points) data += pair(point) + " ";
    }
    const Style& style = figure.style;
    const pugi::xml_node path = group.append_child("path");
    set(path, "d", data);
    set(path, "fill", style.fill ? colour(*style.fill) : "none");
    set(path, "stroke", colour(style.stroke));
    set(path, "stroke-width", number(style.width));
    if (style.dashes[0] > 0) set(path, "stroke-dasharray", pair({style.dashes[0], style.dashes[1]}));
}

void add_caption(pugi::xml_node group, const Caption& caption) {
    const pugi::xml_node text = group.append_child("text");
    set(text, "x", number(caption.middle.x));
    set(text, "y", number(caption.middle.y));
    set(text, "font-size", number(caption.size));
    if (caption.turned) set(text, "transform", fmt::format("rotate(-90 {})", pair(caption.middle)));
    text.text() = caption.text.c_str();
}

}  // namespace

std::string to_svg(const Picture& picture) {
    const Box extent = extent_of(picture);
    pugi::xml_document document;
    pugi::xml_node svg = document.append_child("svg");
    set(svg, "xmlns", "http://www.w3.org/2000/svg");
    set(svg, "width", number(extent.width));
    set(svg, "height", number(extent.height));
    set(svg, "viewBox", pair(extent.corner()) + " " + pair({extent.width, extent.height}));
    set(svg, "font-family", font_families);
    set(svg, "text-anchor", "middle");
    set(svg, "fill", colour(ink));
    set(svg, "stroke-linejoin", "round");
    add_figure(svg, {Path::rectangle(extent), {paper, paper}});
    for (const Symbol& symbol : picture) {
        const pugi::xml_node group = svg.append_child("g");
        set(group, "data-element-id", symbol.id);
        if (!symbol.state.empty()) set(group, "class", std::string(symbol.state));
        for (const Figure& figure : symbol.figures) add_figure(group, figure);
        for (const Caption& caption : symbol.captions) add_caption(group, caption);
    }
    std::ostringstream output;
    document.save(output, "", pugi::format_indent, pugi::encoding_utf8);
    return std::move(output).str();
}

}  // namespace sluice::bpmn::draw
