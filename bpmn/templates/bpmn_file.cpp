#include "bpmn/templates/bpmn_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "bpmn/draw/diagram.h"
#include "bpmn/error.h"
#include "bpmn/load/escaped_ids.h"

namespace sluice::bpmn::templates {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 8> declarations{{
    {"xmlns", "http://www.omg.org/spec/BPMN/20100524/MODEL"},
    {"xmlns:bpmndi", "http://www.omg.org/spec/BPMN/20100524/DI"},
    {"xmlns:dc", "http://www.omg.org/spec/DD/20100524/DC"},
    {"xmlns:di", "http://www.omg.org/spec/DD/20100524/DI"},
    {"xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance"},
    {"xmlns:flowable", "http://flowable.org/bpmn"},
    {"xmlns:sluice", "urn:sluice:bpmn"},
    {"targetNamespace", "urn:sluice:templates"},
}};

/// XML cannot hold most control characters, even escaped.
std::string legible(std::string text) {
    const auto is_control = [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; };
    std::replace_if(text.begin(), text.end(), is_control, ' ');
    return text;
}

/// The names of nodes and flows are expressions, in which a backslash keeps `${` and `#{` text.
std::string as_literal(std::string_view name) {
    std::string escaped;
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (name.substr(at, 2) == "${" || name.substr(at, 2) == "#{") escaped += '\\';
        escaped += name[at];
    }
    return escaped;
}

void set(pugi::xml_node element, const std::string& attribute, const std::string& value) {
    if (!value.empty()) element.append_attribute(attribute.c_str()) = legible(value).c_str();
}

void set_point(pugi::xml_node element, const char* across, const char* down, draw::Point point) {
    element.append_attribute(across) = std::lround(point.x);
    element.append_attribute(down) = std::lround(point.y);
}

const char* tag_of(const DrawnNode& node) {
    switch (node.type) {
        case DrawnNode::Type::Start: return "startEvent";
        case DrawnNode::Type::End: return "endEvent";
        case DrawnNode::Type::Parallel: return "parallelGateway";
        case DrawnNode::Type::Exclusive: return "exclusiveGateway";
        case DrawnNode::Type::Inclusive: return "inclusiveGateway";
        case DrawnNode::Type::Task: break;
    }
    return node.executor.empty() || node.executor == "localApp" ? "userTask" : "serviceTask";
}

class FileWriter {
public:
    FileWriter(const Topology& wired, const std::string& key, const std::string& name) : ids_(wired) {
        pugi::xml_node head = file_.append_child(pugi::node_declaration);
        set(head, "version", "1.0");
        set(head, "encoding", "UTF-8");
        definitions_ = file_.append_child("definitions");
        for (const auto& [attribute, value] : declarations) set(definitions_, attribute, value);
        set(definitions_, "id", ids_.fresh("definitions"));
        process_ = definitions_.append_child("process");
        set(process_, "id", key);
        set(process_, "name", name);
        set(process_, "isExecutable", "true");
        for (const DrawnNode& node : wired.nodes) add_node(node);
        for (const DrawnEdge& edge : wired.edges) add_edge(edge);
        add_diagram(key);
        // Last, because the layout is to see the ids as they are written.
        if (escapes_ids_) set(definitions_, "sluice:escapedIds", "true");
    }

    [[nodiscard]] std::string text() const {
        std::ostringstream out;
        file_.save(out, "  ", pugi::format_default, pugi::encoding_utf8);
        return std::move(out).str();
    }

private:
    pugi::xml_node add_element(const char* tag, const std::string& id, const std::string& name) {
        const std::string written = escape_id(id);
        escapes_ids_ = escapes_ids_ || written != id;
        const pugi::xml_node element = process_.append_child(tag);
        set(element, "id", written);
        set(element, "name", as_literal(name));
        return element;
    }

    void add_node(const DrawnNode& node) {
        const bool needs_name = node.name.empty() && node.type == DrawnNode::Type::Task;
        pugi::xml_node element = add_element(tag_of(node), node.id, needs_name ? node.id : node.name);
        set(element, "default", node.default_edge);
        if (std::string_view(element.name()) == "userTask") {
            for (const auto& [name, value] : node.assignment) set(element, fmt::format("flowable:{}", name), value);
        }
        if (!node.executor.empty()) {
            set(element, "sluice:executor", node.executor);
            set(element, "sluice:asyncCallback", node.calls_back ? "true" : "");
            set(element, "sluice:executeMode", node.execute_mode);
        }
        if (node.config.empty() || node.type != DrawnNode::Type::Task) return;
        element.append_child("extensionElements").append_child("sluice:config").text() = node.config.c_str();
    }

    void add_edge(const DrawnEdge& edge) {
        pugi::xml_node element = add_element("sequenceFlow", edge.id, edge.name);
        set(element, "sourceRef", escape_id(edge.source));
        set(element, "targetRef", escape_id(edge.target));
        if (edge.condition.empty()) return;
        const pugi::xml_node condition = element.append_child("conditionExpression");
        set(condition, "xsi:type", "tFormalExpression");
        condition.text() = legible(edge.condition).c_str();
    }

    void add_diagram(const std::string& key) {
        std::unique_ptr<const Element> parsed;
        try {
            parsed = parse_xml(text());
        } catch (const XmlError& error) {
            fail(Fault::TooLarge, "The template is too large to be compiled: {}", error.what());
        }
        const draw::Diagram diagram = draw::lay_out(*parsed->child("process"));
        const pugi::xml_node sheet = add_drawing(definitions_, "bpmndi:BPMNDiagram", "");
        const pugi::xml_node plane = add_drawing(sheet, "bpmndi:BPMNPlane", key);
        for (const draw::Shape& shape : diagram.shapes) {
            pugi::xml_node drawn = add_drawing(plane, "bpmndi:BPMNShape", shape.element->get("id"));
            if (shape.element->is("exclusiveGateway")) set(drawn, "isMarkerVisible", "true");
            const pugi::xml_node bounds = drawn.append_child("dc:Bounds");
            set_point(bounds, "x", "y", shape.box.corner());
            set_point(bounds, "width", "height", {shape.box.width, shape.box.height});
        }
        for (const draw::Edge& edge : diagram.edges) {
            pugi::xml_node drawn = add_drawing(plane, "bpmndi:BPMNEdge", edge.element->get("id"));
            for (const draw::Point point : edge.points) set_point(drawn.append_child("di:waypoint"), "x", "y", point);
        }
    }

    pugi::xml_node add_drawing(pugi::xml_node parent, const char* tag, const std::string& element) {
        const pugi::xml_node drawn = parent.append_child(tag);
        set(drawn, "id", ids_.fresh(fmt::format("drawing{}", ++drawings_)));
        set(drawn, "bpmnElement", element);
        return drawn;
    }

    pugi::xml_document file_;
    pugi::xml_node definitions_, process_;
    Ids ids_;
    std::size_t drawings_ = 0;
    bool escapes_ids_ = false;
};

}  // namespace

std::string write_bpmn(const Topology& wired, const std::string& key, const std::string& name) {
    return FileWriter(wired, key, name).text();
}

}  // namespace sluice::bpmn::templates
