#include "bpmn/error.h"
#include "bpmn/templates/forms.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn::templates {
namespace {

using Type = DrawnNode::Type;

/// A designer may keep the name of its own shape in `type`, so any other word means a task.
DrawnNode read_drawn(const Entry& entry) {
    DrawnNode node = read_node(entry);
    node.executor = trim(entry.text({"executor"}));
    if (node.executor.empty()) node.type = type_named(entry.text({"type"}));
    node.execute_mode = to_upper(entry.text({"executeMode"}));
    node.calls_back = entry.flag("isAsync").value_or(false);
    if (const auto config = entry.object("config")) node.config = to_text(config->json());
    return node;
}

DrawnNode read_gateway(const Entry& entry) {
    DrawnNode node = read_node(entry);
    const std::string type = entry.required_text("type");
    node.type = type_named(type);
    if (node.type != Type::Parallel && node.type != Type::Exclusive && node.type != Type::Inclusive) {
        fail(Fault::Invalid, "Expected parallel, exclusive or inclusive for {}.type, found {}", entry.place(),
             quote(type));
    }
    return node;
}

}  // namespace

Topology read_view_content(const Entry& content) {
    Topology topology;
    for (const Entry& entry : content.objects("nodes")) topology.nodes.push_back(read_drawn(entry));
    for (const Entry& entry : content.objects("gateways")) topology.nodes.push_back(read_gateway(entry));
    for (const Entry& entry : content.objects("edges")) {
        DrawnEdge& edge = topology.edges.emplace_back(read_edge(entry));
        edge.source = entry.required_text("source");
        edge.target = entry.required_text("target");
    }
    return topology;
}

}  // namespace sluice::bpmn::templates
