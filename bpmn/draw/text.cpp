#include "bpmn/draw/text.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <memory>
#include <numbers>

#include "bpmn/value/text.h"

namespace sluice::bpmn::draw {
namespace {

constexpr int usual_size = 12;
constexpr int smallest_size = 9;
constexpr double line_spacing = 1.2;
constexpr std::size_t max_label_length = 1'000;

using Layout = std::unique_ptr<PangoLayout, decltype(&g_object_unref)>;

/// Pango's default font map is one for each thread, and each would load the fonts again.
PangoContext* shared_context() {
    static PangoContext* const context = [] {
        PangoContext* made = pango_font_map_create_context(pango_cairo_font_map_new());
        const std::unique_ptr<cairo_font_options_t, decltype(&cairo_font_options_destroy)> options(
            cairo_font_options_create(), cairo_font_options_destroy);
        // Text then has the same width at any scale.
        cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
        cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_SLIGHT);
        cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
        pango_cairo_context_set_font_options(made, options.get());
        pango_context_set_round_glyph_positions(made, FALSE);
        return made;
    }();
    return context;
}

Layout layout_of(const std::string& text, double size) {
    const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
        pango_font_description_new(), pango_font_description_free);
    pango_font_description_set_family(font.get(), font_families);
    pango_font_description_set_absolute_size(font.get(), size * PANGO_SCALE);
    Layout layout(pango_layout_new(shared_context()), g_object_unref);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_text(layout.get(), text.c_str(), -1);
    return layout;
}

/// The lines, not yet placed.
std::vector<Caption> wrap(const std::string& text, double width, double size, PangoWrapMode mode) {
    const Layout layout = layout_of(text, size);
    pango_layout_set_width(layout.get(), pango_units_from_double(std::max(width, size)));
    pango_layout_set_wrap(layout.get(), mode);
    std::vector<Caption> lines;
    for (const GSList* item = pango_layout_get_lines_readonly(layout.get()); item; item = item->next) {
        auto* line = static_cast<PangoLayoutLine*>(item->data);
        PangoRectangle extent;
        pango_layout_line_get_extents(line, nullptr, &extent);
        const std::string_view words = trim(std::string_view(text).substr(line->start_index, line->length));
        if (!words.empty()) lines.push_back({std::string(words), {}, pango_units_to_double(extent.width), size});
    }
    return lines;
}

std::vector<Caption> fit(const std::string& text, double width, double height) {
    const auto room_at = [&](double size) { return std::size_t(std::max(1.0, height / (size * line_spacing))); };
    const auto fits = [&](const Caption& line) { return line.width <= width; };
    for (int size = usual_size; size > smallest_size; --size) {
        std::vector<Caption> lines = wrap(text, width, size, PANGO_WRAP_WORD);
        if (lines.size() <= room_at(size) && std::all_of(lines.begin(), lines.end(), fits)) return lines;
    }
    std::vector<Caption> lines = wrap(text, width, smallest_size, PANGO_WRAP_WORD_CHAR);
    if (lines.size() > room_at(smallest_size)) {
        lines.resize(room_at(smallest_size));
        lines.back().text += "…";
    }
    return lines;
}

}  // namespace

std::vector<Caption> set_text(std::string_view text, const Box& box, Placement placement) {
    std::string label = abbreviate(trim(text), max_label_length);
    if (label.empty()) return {};
    // XML cannot hold these, and a font shows them as boxes.
    std::replace_if(
        label.begin(), label.end(), [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, ' ');
    const bool turned = placement == Placement::Turned;
    std::vector<Caption> lines = turned ? fit(label, box.height, box.width) : fit(label, box.width, box.height);
    if (lines.empty()) return lines;

    const double pitch = lines.front().size * line_spacing;
    const double spare = (turned ? box.width : box.height) - pitch * double(lines.size());
    const bool at_top = placement == Placement::Top || placement == Placement::TopLeft;
    double baseline = (at_top ? 0 : placement == Placement::Bottom ? spare : spare / 2) + lines.front().size * 0.95;
    for (Caption& line : lines) {
        const double x = placement == Placement::TopLeft ? box.x + line.width / 2 : box.centre().x;
        line.middle = turned ? Point{box.x + baseline, box.centre().y} : Point{x, box.y + baseline};
        line.turned = turned;
        baseline += pitch;
    }
    return lines;
}

void show_caption(cairo_t& canvas, const Caption& caption) {
    const Layout layout = layout_of(caption.text, caption.size);
    cairo_save(&canvas);
    cairo_translate(&canvas, std::round(caption.middle.x), std::round(caption.middle.y));
    if (caption.turned) cairo_rotate(&canvas, -std::numbers::pi / 2);
    cairo_move_to(&canvas, -caption.width / 2, 0);
    pango_cairo_show_layout_line(&canvas, pango_layout_get_line_readonly(layout.get(), 0));
    cairo_new_path(&canvas);
    cairo_restore(&canvas);
}

}  // namespace sluice::bpmn::draw
