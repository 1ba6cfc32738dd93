#pragma once

#include <cairo.h>

#include <string_view>
#include <vector>

#include "bpmn/draw/picture.h"

/// Labels, set by Pango. For one thread at a time. Fonts are loaded by the first call.
namespace sluice::bpmn::draw {

/// In order of preference. Characters that one lacks come from the next.
inline constexpr const char* font_families = "Arial, Liberation Sans, WenQuanYi Micro Hei, sans-serif";

enum class Placement {
    Centre,
    /// Centred between left and right, as is `Bottom`.
    Top,
    Bottom,
    TopLeft,
    /// Centred, and turned to read upwards.
    Turned,
};

/// Wraps the text to the box. If it does not fit, the letters shrink a little, and then the end gives way to "…".
[[nodiscard]] std::vector<Caption> set_text(std::string_view text, const Box& box, Placement placement);

/// Draws in the current colour.
void show_caption(cairo_t& canvas, const Caption& caption);

}  // namespace sluice::bpmn::draw
