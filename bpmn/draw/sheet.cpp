#include "bpmn/draw/sheet.h"

#include <algorithm>
#include <pugixml.hpp>
#include <set>
#include <sstream>
#include <unordered_map>

#include "bpmn/draw/diagram.h"
#include "bpmn/error.h"
#include "bpmn/load/escaped_ids.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn::draw {
namespace {

constexpr const char* empty_sheet = R"(
    <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:sluice="urn:sluice:bpmn"
        xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"
        xmlns:di="http://www.omg.org/spec/DD/20100524/DI" sluice:escapedIds="true" targetNamespace="urn:sluice:sheet"/>)";

bool is_reference(std::string_view name) {
    return is_one_of(name, {"sourceRef", "targetRef", "attachedToRef", "default", "processRef", "categoryValueRef"});
}

bool changes_the_picture(std::string_view attribute) {
    return is_one_of(attribute, {"name", "value", "cancelActivity", "isInterrupting", "triggeredByEvent",
                                 "isSequential", "isForCompensation", "parallelMultiple", "associationDirection"});
}

bool is_unseen(const Element& element) {
    return element.space != Space::Bpmn ||
           is_one_of(element.name, {"extensionElements", "documentation", "script", "incoming", "outgoing"});
}

void add_bounds(pugi::xml_node drawn, const Box& box) {
    pugi::xml_node bounds = drawn.append_child("dc:Bounds");
    for (const auto& [name, size] :
         {std::pair("x", box.x), {"y", box.y}, {"width", box.width}, {"height", box.height}}) {
        bounds.append_attribute(name) = size;
    }
}

class Sheet {
public:
    explicit Sheet(const Element& process) : diagram_(diagram_of(process)) {
        file_.load_string(empty_sheet);
        // The process comes first, because other processes of the file may use the same ids.
        copy(process, file_.first_child());
        for (const Element& other : process.parent->children) {
            if (&other != &process) copy(other, file_.first_child());
        }
        pugi::xml_node plane = file_.first_child().append_child("bpmndi:BPMNDiagram").append_child("bpmndi:BPMNPlane");
        const auto pool = std::find_if(diagram_.shapes.begin(), diagram_.shapes.end(),
                                       [](const Shape& shape) { return shape.element->is("participant"); });
        plane.append_attribute("bpmnElement") =
            ids_[pool == diagram_.shapes.end() ? &process : pool->element->parent].c_str();
        for (const Shape& shape : diagram_.shapes) add_shape(plane, shape);
        for (const Edge& edge : diagram_.edges) add_edge(plane, edge);
    }

    [[nodiscard]] std::string text() const {
        std::ostringstream out;
        file_.save(out, "", pugi::format_raw);
        return out.str();
    }

private:
    void copy(const Element& element, pugi::xml_node parent) {
        if (is_unseen(element)) return;
        pugi::xml_node copied = parent.append_child(element.name.c_str());
        if (element.is("text")) {
            copied.text() = element.text.c_str();
        } else if (is_reference(element.name) || element.is("flowNodeRef")) {
            copied.text() = escape_id(element.text).c_str();
        } else {
            copied.append_attribute("id") = (ids_[&element] = free_id(element)).c_str();
        }
        for (const Attribute& attribute : element.attributes) {
            const char* name = attribute.name.c_str();
            if (attribute.space != Space::None) continue;
            if (is_reference(name)) copied.append_attribute(name) = escape_id(element.reference(name)).c_str();
            if (changes_the_picture(name)) copied.append_attribute(name) = attribute.value.c_str();
        }
        if (is_activity(element) && !is_container(element) && !element.find(Space::None, "name")) {
            copied.append_attribute("name") = element.get("id").c_str();
        }
        for (const Element& child : element.children) copy(child, copied);
    }

    /// Its own, unless it has none or that is taken.
    std::string free_id(const Element& element) {
        std::string id = escape_id(element.get("id"));
        if (id.empty() && element.is("sequenceFlow")) {
            id = escape_id("_flow_" + element.reference("sourceRef") + "__" + element.reference("targetRef"));
        }
        while (id.empty() || !taken_.insert(id).second) id = escape_id("#" + std::to_string(++made_up_));
        return id;
    }

    pugi::xml_node add_drawing(pugi::xml_node plane, const char* tag, const Element& element) {
        pugi::xml_node drawn = plane.append_child(tag);
        drawn.append_attribute("bpmnElement") = ids_[&element].c_str();
        return drawn;
    }

    void add_shape(pugi::xml_node plane, const Shape& shape) {
        pugi::xml_node drawn = add_drawing(plane, "bpmndi:BPMNShape", *shape.element);
        drawn.append_attribute("isExpanded") = shape.expanded;
        drawn.append_attribute("isHorizontal") = shape.horizontal;
        drawn.append_attribute("isMarkerVisible") = true;
        add_bounds(drawn, shape.box);
        if (shape.label) add_bounds(drawn.append_child("bpmndi:BPMNLabel"), *shape.label);
    }

    void add_edge(pugi::xml_node plane, const Edge& edge) {
        pugi::xml_node drawn = add_drawing(plane, "bpmndi:BPMNEdge", *edge.element);
        for (const Point point : edge.points) {
            pugi::xml_node waypoint = drawn.append_child("di:waypoint");
            waypoint.append_attribute("x") = point.x;
            waypoint.append_attribute("y") = point.y;
        }
        if (edge.label) add_bounds(drawn.append_child("bpmndi:BPMNLabel"), *edge.label);
    }

    Diagram diagram_;
    pugi::xml_document file_;
    std::unordered_map<const Element*, std::string> ids_;
    std::set<std::string> taken_;
    int made_up_ = 0;
};

const Element& first_process(const Element& root) {
    for (const Element* process : root.all("process")) {
        if (std::any_of(process->children.begin(), process->children.end(), is_flow_node)) return *process;
    }
    fail(Fault::NotFound, "The file has no process with a node to draw");
}

}  // namespace

std::string write_sheet(std::string_view file, const std::optional<std::string>& key) {
    const auto root = parse_xml(file);
    return Sheet(key ? require_process(*root, *key) : first_process(*root)).text();
}

}  // namespace sluice::bpmn::draw
