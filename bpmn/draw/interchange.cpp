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

namespace sluice::bpmn::draw {
namespace {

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
        const bool is_drawn = std::all_of(process.children.begin(), process.children.end(), [&](const Element& node) {
            return !is_flow_node(node) || !node.has("id") || drawn_.contains(node.get("id"));
        });
        const Diagram diagram = diagram_of(process);
        if (is_drawn && !drawn_.empty()) {
            add_missing_edges(diagram);
        } else if (process.has("id")) {
            add_diagram(process, diagram);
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

    std::string new_id(const std::string& wish) {
        std::string id = wish;
        for (int count = 2; !ids_.insert(id).second; ++count) id = fmt::format("{}_{}", wish, count);
        return id;
    }

    /// As the file spells it. A flow that has none is given one.
    std::string id_of(const Element& element) {
        const pugi::xml_node node = written_.at(&element);
        if (node.attribute("id")) return node.attribute("id").value();
        static const RE2 unfit(R"([^\pL\pN_.-])");
        std::string wish =
            fmt::format("_flow_{}__{}", node.attribute("sourceRef").value(), node.attribute("targetRef").value());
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
        pugi::xml_node bounds = add_point(drawing, "dc:Bounds", shape.box.corner());
        bounds.append_attribute("width") = std::lround(shape.box.width);
        bounds.append_attribute("height") = std::lround(shape.box.height);
    }

    pugi::xml_node add_edge(pugi::xml_node plane, const Edge& edge) {
        const pugi::xml_node drawing = add_drawing(plane, "bpmndi:BPMNEdge", *edge.element);
        for (const Point point : edge.points) add_point(drawing, "di:waypoint", point);
        return drawing;
    }

    void add_diagram(const Element& process, const Diagram& diagram) {
        pugi::xml_document part;
        pugi::xml_node top = declare_namespaces(part.append_child("bpmndi:BPMNDiagram"));
        top.append_attribute("id") = new_id(id_of(process) + "_diagram").c_str();
        const pugi::xml_node plane = add_drawing(top, "bpmndi:BPMNPlane", process);
        for (const Shape& shape : diagram.shapes) {
            if (shape.element->has("id")) add_shape(plane, shape);
        }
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
