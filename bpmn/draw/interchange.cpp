#include "bpmn/draw/interchange.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <pugixml.hpp>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "bpmn/draw/diagram.h"
#include "bpmn/error.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn::draw {
namespace {

constexpr Point label_size{140, 28};

/// What is added declares its own prefixes, since the file may use them for anything.
pugi::xml_node declare_namespaces(pugi::xml_node node) {
    node.append_attribute("xmlns:bpmndi") = "http://www.omg.org/spec/BPMN/20100524/DI";
    node.append_attribute("xmlns:dc") = "http://www.omg.org/spec/DD/20100524/DC";
    node.append_attribute("xmlns:di") = "http://www.omg.org/spec/DD/20100524/DI";
    return node;
}

pugi::xml_node add_point(pugi::xml_node parent, const char* tag, Point point) {
    pugi::xml_node node = parent.append_child(tag);
    node.append_attribute("x") = std::lround(point.x);
    node.append_attribute("y") = std::lround(point.y);
    return node;
}

void add_bounds(pugi::xml_node parent, const Box& box) {
    pugi::xml_node bounds = add_point(parent, "dc:Bounds", box.corner());
    bounds.append_attribute("width") = std::lround(box.width);
    bounds.append_attribute("height") = std::lround(box.height);
}

bool is_within(const Element& element, const Element& container) {
    return element.parent && (element.parent == &container || is_within(*element.parent, container));
}

/// Those between nodes, which tie a compensation event to its handler.
void add_associations(const Element& container, Diagram& diagram) {
    std::unordered_map<std::string, Box> boxes;
    for (const Shape& shape : diagram.shapes) boxes.emplace(shape.element->get("id"), shape.box);
    container.walk([&](const Element& element) {
        if (!element.is("association")) return;
        const auto source = boxes.find(element.reference("sourceRef"));
        const auto target = boxes.find(element.reference("targetRef"));
        if (source == boxes.end() || target == boxes.end()) return;
        const Box& from = source->second;
        const Box& to = target->second;
        diagram.edges.push_back({&element, {border_towards(from, to.centre()), border_towards(to, from.centre())}});
    });
}

std::string text_of(const pugi::xml_document& part) {
    std::ostringstream out;
    part.first_child().print(out, "  ", pugi::format_indent, pugi::encoding_utf8, 1);
    return out.str();
}

/// Inserts into the file's text, so that all else stays as it was written.
class Completion {
public:
    Completion(const Element& root, std::string text) : text_(std::move(text)) {
        source_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        pugi::xpath_node_set nodes = source_.select_nodes("//*");
        nodes.sort();
        root.walk([&](const Element& element) {
            const pugi::xml_node node = nodes[written_.size()].node();
            written_.emplace(&element, node);
            ids_.insert(node.attribute("id").value());
            if (element.space == Space::Diagram) drawn_.emplace(element.reference("bpmnElement"), node);
        });
    }

    void complete(const Element& process) {
        const Diagram diagram = diagram_of(process);
        if (drawn_.empty() || lacks_nodes(process)) return add_diagram(process);
        add_missing_edges(diagram);
        // Some modelers leave out what is inside a collapsed sub-process.
        for (const Shape& shape : diagram.shapes) {
            const Element& node = *shape.element;
            if (!shape.expanded && is_container(node) && is_within(node, process) && lacks_nodes(node))
                add_diagram(node);
        }
    }

    [[nodiscard]] std::string result() const {
        std::string whole;
        std::size_t done = 0;
        for (const auto& [offset, addition] : additions_) {
            whole.append(text_, done, offset - done).append(addition);
            done = offset;
        }
        return whole.append(text_, done);
    }

private:
    static std::size_t name_offset(pugi::xml_node node) { return static_cast<std::size_t>(node.offset_debug()); }

    [[nodiscard]] bool lacks_nodes(const Element& container) const {
        return std::any_of(container.children.begin(), container.children.end(), [&](const Element& node) {
            return is_flow_node(node) && node.has("id") && !drawn_.contains(node.get("id"));
        });
    }

    std::string new_id(const std::string& wish) {
        std::string id = wish;
        for (int count = 2; !ids_.insert(id).second; ++count) id = fmt::format("{}_{}", wish, count);
        return id;
    }

    /// As the file spells it. A flow or node that has none is given one.
    std::string id_of(const Element& element) {
        const pugi::xml_node node = written_.at(&element);
        if (node.attribute("id")) return node.attribute("id").value();
        static const RE2 unfit(R"([^\pL\pN_.-])");
        std::string wish = is_flow_node(element) ? "_" + element.name
                                                 : fmt::format("_flow_{}__{}", node.attribute("sourceRef").value(),
                                                               node.attribute("targetRef").value());
        RE2::GlobalReplace(&wish, unfit, "_");
        std::string id = new_id(wish);
        additions_[name_offset(node) + std::string_view(node.name()).size()] += fmt::format(R"( id="{}")", id);
        return id;
    }

    pugi::xml_node add_drawing(pugi::xml_node parent, const char* tag, const Element& element) {
        const std::string id = id_of(element);
        pugi::xml_node drawing = parent.append_child(tag);
        drawing.append_attribute("id") = new_id(id + "_di").c_str();
        drawing.append_attribute("bpmnElement") = id.c_str();
        return drawing;
    }

    void add_shape(pugi::xml_node plane, const Shape& shape) {
        pugi::xml_node drawing = add_drawing(plane, "bpmndi:BPMNShape", *shape.element);
        if (shape.expanded) drawing.append_attribute("isExpanded") = true;
        if (shape.element->is("exclusiveGateway")) drawing.append_attribute("isMarkerVisible") = true;
        add_bounds(drawing, shape.box);
        if (is_gateway(*shape.element) && shape.element->has("name")) {
            // A flow often leaves a gateway downwards, through the usual place of its name.
            const Point centre{shape.box.centre().x, shape.box.y - label_size.y / 2};
            add_bounds(drawing.append_child("bpmndi:BPMNLabel"), Box::around(centre, label_size));
        }
    }

    pugi::xml_node add_edge(pugi::xml_node plane, const Edge& edge) {
        const pugi::xml_node drawing = add_drawing(plane, "bpmndi:BPMNEdge", *edge.element);
        for (const Point point : edge.points) add_point(drawing, "di:waypoint", point);
        return drawing;
    }

    void add_diagram(const Element& container) {
        if (!container.has("id")) return;
        Diagram diagram = lay_out(container);
        add_associations(container, diagram);
        pugi::xml_document part;
        pugi::xml_node top = declare_namespaces(part.append_child("bpmndi:BPMNDiagram"));
        top.append_attribute("id") = new_id(id_of(container) + "_diagram").c_str();
        const pugi::xml_node plane = add_drawing(top, "bpmndi:BPMNPlane", container);
        for (const Shape& shape : diagram.shapes) add_shape(plane, shape);
        for (const Edge& edge : diagram.edges) add_edge(plane, edge);
        additions_[text_.rfind(fmt::format("</{}", source_.document_element().name()))] += text_of(part);
    }

    /// Each goes just before its source's shape, and so onto the same plane.
    void add_missing_edges(const Diagram& diagram) {
        for (const Edge& edge : diagram.edges) {
            if (!edge.source || (edge.element->has("id") && drawn_.contains(edge.element->get("id")))) continue;
            const auto shape = drawn_.find(edge.source->get("id"));
            if (shape == drawn_.end()) continue;
            pugi::xml_document part;
            declare_namespaces(add_edge(part, edge));
            additions_[name_offset(shape->second) - 1] += text_of(part);
        }
    }

    std::string text_;
    pugi::xml_document source_;
    std::unordered_map<const Element*, pugi::xml_node> written_;
    /// The first drawing of each element, by the element's id.
    std::unordered_map<std::string, pugi::xml_node> drawn_;
    std::unordered_set<std::string> ids_;
    /// By offset in `text_`.
    std::map<std::size_t, std::string> additions_;
};

/// With no byte order mark or space before the declaration, and no other encoding named in it.
std::string plain_utf8(std::string_view file) {
    static const RE2 lead(R"(^\x{FEFF}?(?:\s*(<\?xml))?)");
    static const RE2 encoding(R"(^(<\?xml[^>]*encoding\s*=\s*["'])[^"']*)");
    std::string text = to_utf8(file);
    RE2::Replace(&text, lead, R"(\1)");
    RE2::Replace(&text, encoding, R"(\1UTF-8)");
    return text;
}

}  // namespace

std::string with_layout(std::string_view file) {
    try {
        const std::unique_ptr<const Element> root = parse_xml(file);
        if (!root->is("definitions"))
            fail(Fault::Invalid, "This is not BPMN 2.0: its root element is <{}>", root->name);
        Completion completion(*root, plain_utf8(file));
        for (const Element* process : root->all("process")) completion.complete(*process);
        return completion.result();
    } catch (const XmlError& error) {
        fail(Fault::Invalid, "Line {}: {}", error.line, error.what());
    }
}

}  // namespace sluice::bpmn::draw
