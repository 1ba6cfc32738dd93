#include <cairo.h>
#include <sys/mman.h>

#include <memory>

#include "bpmn/draw/draw.h"
#include "bpmn/draw/picture.h"
#include "bpmn/draw/text.h"
#include "bpmn/error.h"

namespace sluice::bpmn::draw {
namespace {

/// Below this scale dashes and letters are too small to see, and only cost time.
constexpr double smallest_detailed_scale = 0.2;

/// Straight from the system, because malloc would keep a buffer of this size for each thread that ever drew.
std::shared_ptr<unsigned char> map_pixels(std::size_t bytes) {
    void* pixels = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pixels == MAP_FAILED) fail(Fault::Unavailable, "There is no memory to draw the diagram");
    return {static_cast<unsigned char*>(pixels), [bytes](unsigned char* mapped) { munmap(mapped, bytes); }};
}

void use_colour(cairo_t* canvas, Colour colour) {
    const auto channel = [&](int shift) { return ((colour >> shift) & 0xFF) / 255.0; };
    cairo_set_source_rgb(canvas, channel(16), channel(8), channel(0));
}

void show_figure(cairo_t* canvas, const Figure& figure, bool detailed) {
    for (const auto& [verb, at] : figure.path.steps) {
        if (verb == 'M') cairo_move_to(canvas, at[0].x, at[0].y);
        if (verb == 'L') cairo_line_to(canvas, at[0].x, at[0].y);
        if (verb == 'C') cairo_curve_to(canvas, at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y);
        if (verb == 'Z') cairo_close_path(canvas);
    }
    const Style& style = figure.style;
    if (style.fill) {
        use_colour(canvas, *style.fill);
        cairo_fill_preserve(canvas);
    }
    use_colour(canvas, style.stroke);
    cairo_set_line_width(canvas, style.width);
    cairo_set_dash(canvas, style.dashes.data(), detailed && style.dashes[0] > 0 ? 2 : 0, 0);
    cairo_stroke(canvas);
}

cairo_status_t append_bytes(void* output, const unsigned char* bytes, unsigned int size) noexcept {
    static_cast<std::string*>(output)->append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
}

}  // namespace

std::string to_png(const Picture& picture) {
    const Box extent = extent_of(picture);
    const double scale = std::min({1.0, max_png_side / std::max(extent.width, extent.height),
                                   std::sqrt(max_png_pixels / (extent.width * extent.height))});
    const int width = std::max(1, static_cast<int>(extent.width * scale));
    const int height = std::max(1, static_cast<int>(extent.height * scale));
    const int stride = cairo_format_stride_for_width(CAIRO_FORMAT_RGB24, width);
    const auto pixels = map_pixels(static_cast<std::size_t>(stride) * height);
    const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> image(
        cairo_image_surface_create_for_data(pixels.get(), CAIRO_FORMAT_RGB24, width, height, stride),
        cairo_surface_destroy);
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> canvas(cairo_create(image.get()), cairo_destroy);
    use_colour(canvas.get(), paper);
    cairo_paint(canvas.get());
    cairo_scale(canvas.get(), scale, scale);
    cairo_translate(canvas.get(), -extent.x, -extent.y);
    cairo_set_line_join(canvas.get(), CAIRO_LINE_JOIN_ROUND);

    const bool detailed = scale >= smallest_detailed_scale;
    for (const Symbol& symbol : picture) {
        for (const Figure& figure : symbol.figures) show_figure(canvas.get(), figure, detailed);
        if (!detailed) continue;
        use_colour(canvas.get(), ink);
        for (const Caption& caption : symbol.captions) show_caption(*canvas, caption);
    }

    std::string png;
    cairo_status_t status = cairo_status(canvas.get());
    if (status == CAIRO_STATUS_SUCCESS) status = cairo_surface_write_to_png_stream(image.get(), append_bytes, &png);
    if (status != CAIRO_STATUS_SUCCESS) {
        fail(Fault::Unavailable, "The diagram could not be drawn: {}", cairo_status_to_string(status));
    }
    return png;
}

}  // namespace sluice::bpmn::draw
