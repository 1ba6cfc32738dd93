#include "compat/flowable/model_json/model.h"

#include <functional>
#include <map>

#include "bpmn/draw/diagram.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"
#include "compat/flowable/model_json/parts.h"

namespace sluice::flowable {
namespace {

using bpmn::Element;
using bpmn::Space;
using bpmn::draw::Box;
using bpmn::draw::Point;

/// Each sub-process repeats all that is within it in its `flowElementMap`, so the maps grow with the square of the
/// nesting. A file that nests deeper than this gets none.
constexpr int deepest_mapped = 12;

int nesting_of(const Element& element) {
    return element.parent ? nesting_of(*element.parent) + (is_container(element) ? 1 : 0) : 0;
}

Elements contents_of(const Element& container) {
    Elements contents;
    for (const Element& child : container.children) {
        if (is_flow_node(child) || child.is("sequenceFlow") || child.is("dataObject")) contents.push_back(&child);
    }
    return contents;
}

Elements tagged(const Element& top, std::string_view tag, Space in = Space::Bpmn) {
    Elements found;
    top.walk([&](const Element& element) {
        if (element.space == in && element.name == tag) found.push_back(&element);
    });
    return found;
}

void write_box(JsonWriter& out, const Box& box) {
    out.field("x", box.x).field("y", box.y).field("height", box.height).field("width", box.width);
}

void write_lane(JsonWriter& out, const Element& lane) {
    write_part(out, lane);
    out.key("flowReferences").begin_array();
    for (const Element* reference : lane.all("flowNodeRef")) out.value(reference->text);
    out.end_array();
}

/// Writes processes, in which Flowable repeats each flow and boundary event at the nodes that it touches.
class ProcessWriter {
public:
    explicit ProcessWriter(const Element& root) {
        root.walk([&](const Element& element) {
            if (!is_container(element)) return;
            index_scope(element);
            if (nesting_of(element) > deepest_mapped) has_maps_ = false;
        });
        for (const Element* edge : tagged(root, "BPMNEdge", Space::Diagram)) {
            waypoints[edge->reference("bpmnElement")] = bpmn::draw::read_waypoints(*edge);
        }
    }

    /// Writes the fields of a process, node or flow.
    void operator()(JsonWriter& out, const Element& element) const { write(has_maps_, out, element); }

    void write(bool with_map, JsonWriter& out, const Element& element) const {
        write_part(out, element);
        if (element.is("sequenceFlow")) write_waypoints(out, element.get("id"));
        if (is_flow_node(element)) {
            write_touching(out, "incomingFlows", element, "targetRef");
            write_touching(out, "outgoingFlows", element, "sourceRef");
        }
        if (is_activity(element)) write_touching(out, "boundaryEvents", element, "attachedToRef");
        if (!is_container(element)) return;
        write_parts(out, "flowElements", contents_of(element), std::bind_front(&ProcessWriter::write, this, with_map));
        if (with_map) {
            write_map_entries(out.key("flowElementMap").begin_object(), element);
            out.end_object();
        }
        if (!element.is("process")) return;
        write_parts(out, "lanes", tagged(element, "lane"), write_lane);
        write_first(out, "initialFlowElement", element.all("startEvent"));
    }

    void write_first(JsonWriter& out, std::string_view name, const Elements& elements) const {
        out.key(name);
        if (elements.empty()) {
            out.null();
            return;
        }
        (*this)(out.begin_object(), *elements.front());
        out.end_object();
    }

    /// By the id of the flow.
    std::map<std::string, std::vector<Point>> waypoints;

private:
    /// All that is in the container, at any depth, by id. These copies have no maps of their own.
    void write_map_entries(JsonWriter& out, const Element& container) const {
        for (const Element* element : contents_of(container)) {
            if (element->has("id")) {
                write(false, out.key(element->get("id")).begin_object(), *element);
                out.end_object();
            }
            if (is_container(*element)) write_map_entries(out, *element);
        }
    }

    void index_scope(const Element& scope) {
        std::map<std::string, const Element*> nodes;
        for (const Element& child : scope.children) {
            if (is_flow_node(child) && child.has("id")) nodes.emplace(child.get("id"), &child);
        }
        for (const Element& child : scope.children) {
            const auto note = [&](std::string_view end) {
                const auto node = nodes.find(child.reference(end));
                if (node != nodes.end()) touching_[{node->second, end}].push_back(&child);
            };
            if (child.is("boundaryEvent")) note("attachedToRef");
            if (!child.is("sequenceFlow")) continue;
            note("sourceRef");
            note("targetRef");
        }
    }

    void write_touching(JsonWriter& out, std::string_view name, const Element& node, std::string_view end) const {
        const auto found = touching_.find({&node, end});
        write_parts(out, name, found == touching_.end() ? Elements() : found->second, *this);
    }

    void write_waypoints(JsonWriter& out, const std::string& id) const {
        out.key("waypoints").begin_array();
        if (const auto found = waypoints.find(id); found != waypoints.end()) {
            for (const Point point : found->second)
                out.value(static_cast<int>(point.x)).value(static_cast<int>(point.y));
        }
        out.end_array();
    }

    bool has_maps_ = true;
    /// By node, and the attribute that refers to it.
    std::map<std::pair<const Element*, std::string_view>, Elements> touching_;
};

/// `tag` is `BPMNShape` or `BPMNLabel`.
void write_locations(JsonWriter& out, std::string_view name, const Element& root, std::string_view tag) {
    std::map<std::string, const Element*> by_id;
    for (const Element* drawn : tagged(root, tag, Space::Diagram)) {
        by_id[(drawn->has("bpmnElement") ? drawn : drawn->parent)->reference("bpmnElement")] = drawn;
    }
    out.key(name).begin_object();
    for (const auto& [id, drawn] : by_id) {
        const std::optional<Box> box = bpmn::draw::read_bounds(*drawn);
        if (!box) continue;
        write_box(out.key(id).begin_object(), *box);
        out.field("expanded", drawn->has("isExpanded") ? std::optional(drawn->flag("isExpanded")) : std::nullopt);
        out.end_object();
    }
    out.end_object();
}

void write_declarations(JsonWriter& out, const Element& root) {
    write_parts(out, "pools", tagged(root, "participant"), write_part);
    write_parts(out, "messages", root.all("message"), write_part);
    write_parts(out, "signals", root.all("signal"), write_part);
    write_parts(out, "escalations", root.all("escalation"), write_part);
    out.key("errors").begin_object();
    for (const Element* error : root.all("error")) out.field(error->get("id"), error->find("errorCode"));
    out.end_object().key("messageFlows").begin_object();
    for (const Element* flow : tagged(root, "messageFlow")) {
        write_part(out.key(flow->get("id")).begin_object(), *flow);
        out.end_object();
    }
    out.end_object();
}

}  // namespace

std::string model_json(std::string_view file, std::string_view resource_name) {
    const auto root = bpmn::parse_xml(file);
    const ProcessWriter writer(*root);
    JsonWriter out;
    out.begin_object().field("sourceSystemId", resource_name);
    for (const char* name : {"targetNamespace", "exporter", "exporterVersion"}) out.field(name, root->find(name));

    Elements processes = root->all("process");
    write_parts(out, "processes", processes, writer);
    std::erase_if(processes, [](const Element* process) { return !process->flag("isExecutable", true); });
    writer.write_first(out, "mainProcess", processes);
    write_declarations(out, *root);

    write_locations(out, "locationMap", *root, "BPMNShape");
    write_locations(out, "labelLocationMap", *root, "BPMNLabel");
    out.key("flowLocationMap").begin_object();
    for (const auto& [id, points] : writer.waypoints) {
        out.key(id).begin_array();
        for (const Point point : points) {
            write_box(out.begin_object(), {point.x, point.y});
            out.end_object();
        }
        out.end_array();
    }
    return out.end_object().end_object().take();
}

}  // namespace sluice::flowable
