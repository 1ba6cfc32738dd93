#include "bpmn/load/rules.h"

#include <unordered_set>

#include "bpmn/load/limits.h"

namespace sluice::bpmn {
namespace {

void check_starts(const Node* container, const GraphBuilder& graph, Problems& problems) {
    if (container && container->type == "eventSubProcess") return;
    int counted = 0;
    std::unordered_set<std::string> messages;
    for (const Node* node : graph.scope_in(container).nodes) {
        if (node->kind != Kind::StartEvent) continue;
        const Element& at = graph.origin(*node);
        const auto& event = node->as<Event>();
        if (container) {
            if (++counted > 1) problems.add(at, "a sub-process may have only one start event");
        } else if (event.trigger == Event::Trigger::None) {
            if (++counted > 1) problems.add(at, "a process may have only one start event without a trigger");
        } else if (event.trigger == Event::Trigger::Message && event.name &&
                   !messages.insert(event.name.source()).second) {
            problems.add(at, "another start event also waits for the message '{}'", event.name.source());
        }
    }
}

void check_exclusive_gateway(const Node& gateway, const Element& at, Problems& problems) {
    if (gateway.outgoing.size() == 1 && gateway.outgoing.front()->condition) {
        problems.add(at, "its only outgoing flow, '{}', may not have a condition", gateway.outgoing.front()->id);
    } else if (gateway.default_flow && gateway.default_flow->condition) {
        problems.add(at, "its default flow, '{}', may not have a condition", gateway.default_flow->id);
    }
    if (gateway.outgoing.empty()) problems.add(at, "an exclusive gateway needs an outgoing flow");
}

void check_event_gateway(const Node& gateway, const Element& at, Problems& problems) {
    for (const SequenceFlow* flow : gateway.outgoing) {
        if (flow->target->kind != Kind::CatchEvent) {
            problems.add(at, "the flow '{}' must lead to an intermediate catch event", flow->id);
        }
    }
}

void check_boundary_events(const Node& activity, const GraphBuilder& graph, Problems& problems) {
    std::unordered_set<std::string> seen;
    for (const Node* boundary : activity.boundary_events) {
        const Element& at = graph.origin(*boundary);
        const auto& event = boundary->as<Event>();
        const bool cancels = event.trigger == Event::Trigger::Cancel;
        if (cancels && activity.type != "transaction") {
            problems.add(at, "a cancel boundary event must be attached to a transaction");
        }
        std::string unique;
        if (cancels) unique = "cancellation";
        if (event.trigger == Event::Trigger::Compensate) unique = "compensation";
        if (event.trigger == Event::Trigger::Message && event.name) {
            unique = fmt::format("the message '{}'", event.name.source());
        }
        if (!unique.empty() && !seen.insert(unique).second) {
            problems.add(at, "'{}' already has a boundary event for {}", graph.origin(activity).get("id"), unique);
        }
    }
}

}  // namespace

void check_graph(const GraphBuilder& graph, Problems& problems) {
    check_starts(nullptr, graph, problems);
    std::size_t inclusive_gateways = 0;
    for (const Node& node : graph.process().nodes) {
        const Element& at = graph.origin(node);
        if (!node.scope.nodes.empty()) check_starts(&node, graph, problems);
        if (node.kind == Kind::ExclusiveGateway) check_exclusive_gateway(node, at, problems);
        if (node.type == "eventGateway") check_event_gateway(node, at, problems);
        if (node.kind == Kind::InclusiveGateway && ++inclusive_gateways == max_inclusive_gateways + 1) {
            problems.add(at, "the process has more than {} inclusive gateways", max_inclusive_gateways);
        }
        check_boundary_events(node, graph, problems);
    }
}

}  // namespace sluice::bpmn
