#include "bpmn/load/event_links.h"

#include <map>

namespace sluice::bpmn {

void connect_links(GraphBuilder& graph, Problems& problems) {
    std::map<std::pair<const Node*, std::string>, const Node*> catches;
    for (const Node& node : graph.process().nodes) {
        if (node.kind != Kind::CatchEvent || !node.is_event(Event::Trigger::Link)) continue;
        if (!catches.emplace(std::pair(node.parent, node.as<Event>().code), &node).second) {
            problems.add(graph.origin(node), "another event beside it also catches the link '{}'",
                         node.as<Event>().code);
        }
    }
    for (const Node& node : graph.process().nodes) {
        if (node.kind != Kind::ThrowEvent || !node.is_event(Event::Trigger::Link)) continue;
        const auto target = catches.find({node.parent, node.as<Event>().code});
        if (target == catches.end()) {
            problems.add(graph.origin(node), "no event beside it catches the link '{}'", node.as<Event>().code);
        } else {
            graph.connect(node, *target->second);
        }
    }
}

void find_compensation_handlers(const Element& process, GraphBuilder& graph) {
    for (const Node& node : graph.process().nodes) {
        if (!node.attached_to || !node.is_event(Event::Trigger::Compensate)) continue;
        Node& activity = graph.edit(*node.attached_to);
        activity.compensation_event = &node;
        std::erase(activity.boundary_events, &node);
    }
    // Modelers draw the association in either direction.
    const auto associate = [&](const Node* event, const Node* handler) {
        if (event && handler && event->attached_to && event->attached_to->compensation_event == event) {
            graph.edit(*event->attached_to).compensation_handler = handler;
            graph.edit(*handler).for_compensation = handler->incoming.empty();
        }
    };
    process.walk([&](const Element& element) {
        if (!element.is("association")) return;
        const Node* source = graph.process().find(element.reference("sourceRef"));
        const Node* target = graph.process().find(element.reference("targetRef"));
        associate(source, target);
        associate(target, source);
    });
}

}  // namespace sluice::bpmn
