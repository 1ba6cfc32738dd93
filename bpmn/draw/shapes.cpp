#include "bpmn/draw/icons.h"
#include "bpmn/draw/symbols.h"
#include "bpmn/draw/text.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn::draw {
namespace {

constexpr Style plain{ink, paper, 1.5};
constexpr Style current{0x15803D, 0xDCFCE7, 3};
constexpr Style failed{0xDC2626, 0xFEE2E2, 3};
constexpr Style thin{ink, std::nullopt, 1};

constexpr double corner_radius = 10;
constexpr double header_width = 30;
constexpr double padding = 5;
constexpr double marker_size = 17;

class ShapePainter {
public:
    ShapePainter(const Shape& shape, std::optional<Mark> mark)
        : shape_(shape), element_(*shape.element), box_(shape.box), symbol_{element_.get("id")} {
        if (!mark) return;
        style_ = mark == Mark::Failed ? failed : current;
        symbol_.state = mark == Mark::Failed ? "failed" : "current";
    }

    Symbol paint() {
        if (is_event(element_)) {
            paint_event();
        } else if (is_gateway(element_)) {
            paint_gateway();
        } else if (is_activity(element_)) {
            paint_activity();
        } else if (element_.is("participant") || element_.is("lane")) {
            paint_band();
        } else {
            paint_artifact();
        }
        return std::move(symbol_);
    }

private:
    void add(Path path, const Style& style) { symbol_.figures.push_back({std::move(path), style}); }

    void write(std::string_view text, const Box& box, Placement placement) {
        symbol_.captions = set_text(text, box, placement);
    }

    void write_name_outside() {
        const std::string name = element_.get("name");
        if (shape_.label) return write(name, label_in(*shape_.label), Placement::Top);
        Box box = label_below({box_.centre().x, box_.bottom() + 3});
        if (element_.is("boundaryEvent")) {
            // Its flow leaves straight down, and its activity is above it.
            box.x = box_.centre().x + box_.width / 4;
            return write(name, box, Placement::TopLeft);
        }
        if (shape_.label_above) box.y = box_.y - box.height - 3;
        write(name, box, shape_.label_above ? Placement::Bottom : Placement::Top);
    }

    void paint_event() {
        const bool ends = element_.is("endEvent");
        if (!element_.flag("cancelActivity", true) || !element_.flag("isInterrupting", true)) style_.dashes = {5, 3};
        if (ends) style_.width = 4;
        const double diameter = std::min(box_.width, box_.height);
        const Box circle = Box::around(box_.centre(), {diameter, diameter});
        add(Path::ellipse(circle), style_);
        if (!ends && !element_.is("startEvent")) {
            add(Path::ellipse(circle.inset(3)), {style_.stroke, std::nullopt, 1.2, style_.dashes});
        }
        const std::vector<const Element*> definitions = event_definitions(element_);
        if (!definitions.empty()) {
            const char* several = element_.flag("parallelMultiple") ? "parallelMultiple" : "multiple";
            add_icon(symbol_, definitions.size() > 1 ? several : definitions.front()->name, box_.centre(),
                     diameter / 36, ends || element_.is("intermediateThrowEvent"));
        }
        write_name_outside();
    }

    void paint_gateway() {
        const double radius = std::min(box_.width, box_.height) / 2;
        add(Path::of_outline("M 0 -1 1 0 0 1 -1 0 Z", box_.centre(), {radius, 0}), style_);
        add_icon(symbol_, element_.name, box_.centre(), radius / 25);
        write_name_outside();
    }

    void paint_activity() {
        if (element_.is("callActivity")) style_.width = 4;
        if (element_.flag("triggeredByEvent")) style_.dashes = {2, 3};
        if (shape_.expanded) style_.fill = paper;
        add(Path::rectangle(box_, corner_radius), style_);
        if (element_.is("transaction")) add(Path::rectangle(box_.inset(3), corner_radius - 3), thin);

        const bool has_icon = element_.name.ends_with("Task");
        const bool sends = element_.is("sendTask") || element_.get("type") == "mail";
        if (has_icon) add_icon(symbol_, sends ? "sendTask" : element_.name, box_.corner() + Point{13, 12}, 0.75, sends);
        const bool has_markers = add_markers();

        Box text = box_.inset(padding);
        if (shape_.expanded) return write(element_.get("name"), text.inset(2), Placement::TopLeft);
        if (has_markers) text.height -= marker_size - padding;
        write(element_.get("name"), text, Placement::Centre);
        // A long name would run into the icon.
        const Box icon{box_.x, box_.y, 22, 30};
        const auto& lines = symbol_.captions;
        if (has_icon && !lines.empty() && icon.holds(lines[0].middle - Point{lines[0].width / 2, 0})) {
            write(element_.get("name"), {text.x, text.y + 15, text.width, text.height - 12}, Placement::Top);
        }
    }

    /// Returns whether there are any.
    bool add_markers() {
        std::vector<std::string_view> markers;
        if (const Element* loop = element_.child("multiInstanceLoopCharacteristics")) {
            markers.emplace_back(loop->flag("isSequential") ? "sequential" : "parallel");
        }
        if (const Element* loop = element_.child("standardLoopCharacteristics")) markers.emplace_back(loop->name);
        if (element_.flag("isForCompensation")) markers.emplace_back("compensateEventDefinition");
        if (!shape_.expanded && (is_container(element_) || element_.is("callActivity")))
            markers.emplace_back("collapsed");
        if (element_.is("adHocSubProcess")) markers.emplace_back(element_.name);

        Point centre{box_.centre().x - marker_size * (double(markers.size()) - 1) / 2, box_.bottom() - 10};
        for (const std::string_view marker : markers) {
            add_icon(symbol_, marker, centre, 0.7);
            centre.x += marker_size;
        }
        return !markers.empty();
    }

    /// A pool or a lane.
    void paint_band() {
        const bool is_pool = element_.is("participant");
        add(Path::rectangle(box_), {ink, std::nullopt, is_pool ? 1.5 : 1});
        if (is_pool && !element_.has("processRef")) return write(element_.get("name"), box_, Placement::Centre);
        Box header = box_;
        (shape_.horizontal ? header.width : header.height) = header_width;
        if (is_pool) add(Path::rectangle(header), thin);
        write(element_.get("name"), header, shape_.horizontal ? Placement::Turned : Placement::Centre);
    }

    void paint_artifact() {
        const auto at = [&](double right, double down) { return box_.corner() + Point{right, down}; };
        const double width = box_.width;
        const double height = box_.height;
        if (element_.is("textAnnotation")) {
            add(Path::through({at(10, 0), at(0, 0), at(0, height), at(10, height)}), thin);
            write(element_.child_text("text"), {box_.x + padding, box_.y + 2, width, height + 15}, Placement::TopLeft);
        } else if (element_.is("group")) {
            add(Path::rectangle(box_, corner_radius), {ink, std::nullopt, 1, {8, 4}});
        } else if (element_.is("message")) {
            add_icon(symbol_, "messageEventDefinition", box_.centre(), width / 20);
        } else if (element_.name.starts_with("dataStore")) {
            add(Path::rectangle(box_, height / 4), style_);
            add(Path::ellipse({box_.x, box_.y, width, height / 3}), style_);
            write_name_outside();
        } else if (element_.name.starts_with("data")) {
            const double fold = width / 3;
            add(Path::through({at(width, fold), at(width, height), at(0, height), at(0, 0), at(width - fold, 0),
                               at(width, fold), at(width - fold, fold), at(width - fold, 0)}),
                style_);
            if (element_.is("dataInput") || element_.is("dataOutput")) {
                add_icon(symbol_, "linkEventDefinition", at(9, 9), 0.6, element_.is("dataOutput"));
            }
            write_name_outside();
        }
    }

    const Shape& shape_;
    const Element& element_;
    const Box& box_;
    Symbol symbol_;
    Style style_ = plain;
};

}  // namespace

Symbol paint_shape(const Shape& shape, std::optional<Mark> mark) { return ShapePainter(shape, mark).paint(); }

Box label_below(Point top, double width) {
    constexpr Point least{96, 90};
    width = std::max(width, least.x);
    return {top.x - width / 2, top.y, width, least.y};
}

Box label_in(const Box& saved) { return label_below({saved.centre().x, saved.y}, saved.width + 2 * padding); }

}  // namespace sluice::bpmn::draw
