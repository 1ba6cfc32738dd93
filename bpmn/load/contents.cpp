#include "bpmn/load/contents.h"

#include <algorithm>

#include "bpmn/load/approvals.h"
#include "bpmn/load/chains.h"
#include "bpmn/load/event_links.h"
#include "bpmn/load/expanded.h"
#include "bpmn/load/graph_builder.h"
#include "bpmn/load/limits.h"
#include "bpmn/load/nodes.h"
#include "bpmn/load/parts.h"
#include "bpmn/load/rules.h"
#include "bpmn/load/scripts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// The node that takes the incoming flows of a drawn node, and the one that takes its outgoing flows.
const Node& entry_of(const Node& drawn) {
    if (!drawn.chain) return drawn;
    return drawn.chain->wrapper ? *drawn.chain->wrapper : *drawn.chain->first;
}
const Node& exit_of(const Node& drawn) {
    if (!drawn.chain) return drawn;
    return drawn.chain->wrapper ? *drawn.chain->wrapper : *drawn.chain->last;
}

bool is_generated(const Node& node) { return node.chain && node.id != node.chain->id; }

bool is_plain_start(const Node* node) {
    return node->kind == Kind::StartEvent && node->as<Event>().trigger == Event::Trigger::None;
}

const Node* start_of(const Scope& scope) {
    const auto& nodes = scope.nodes;
    auto found = std::find_if(nodes.begin(), nodes.end(), is_plain_start);
    if (found == nodes.end()) {
        found =
            std::find_if(nodes.begin(), nodes.end(), [](const Node* node) { return node->kind == Kind::StartEvent; });
    }
    return found == nodes.end() ? nullptr : *found;
}

class ContentReader {
public:
    ContentReader(const Definitions& file, std::size_t room, Process& process, Problems& problems)
        : file_(file), room_(room), process_(process), graph_(process), problems_(problems) {}

    void read(const Element& element) {
        read_scope(element, nullptr);
        for (const Element* flow : flows_) {
            if (is_full()) break;
            read_flow(*flow);
        }
        if (is_full()) return;
        for (const Node& node : process_.nodes) {
            if (is_generated(node)) {
                check_generated_id(node);
                continue;
            }
            find_default_flow(node);
            if (node.kind == Kind::BoundaryEvent) attach(node);
        }
        connect_links(graph_, problems_);
        check_graph(graph_, problems_);
        find_compensation_handlers(element, graph_);
        adopt_chains(graph_, unsupported_);
        for (auto& [node, what] : unsupported_) mark_unsupported(graph_.edit(*node), std::move(what));
        read_rules(element, graph_, problems_);
    }

private:
    [[nodiscard]] bool is_full() const { return process_.nodes.size() + process_.flows.size() > room_; }

    void read_scope(const Element& container, const Node* parent) {
        std::unordered_set<std::string> hosts;
        for (const Element* boundary : container.all("boundaryEvent"))
            hosts.insert(boundary->reference("attachedToRef"));
        for (const Element& element : container.children) {
            if (is_full()) return;
            if (element.is("sequenceFlow")) {
                claim_id(element);
                flows_.push_back(&element);
            } else if (auto draft = read_node(element, file_, problems_)) {
                const bool has_boundary_events = hosts.contains(draft->node.id);
                place(element, std::move(*draft), has_boundary_events, parent);
            }
        }
        Scope& scope = graph_.scope_in(parent);
        scope.start = start_of(scope);
        scope.data_objects = read_data_objects(container, problems_);
    }

    void place(const Element& element, Draft draft, bool has_boundary_events, const Node* parent) {
        claim_id(element);
        // No flow can lead to such a node. The '#' keeps its id apart from all drawn ones.
        if (draft.node.id.empty()) draft.node.id = fmt::format("{}#{}", element.name, process_.nodes.size());

        auto plan = read_chain(element, problems_);
        const Node& node =
            plan && draft.unsupported.empty()
                ? expand_chain(std::move(*plan), std::move(draft.node), has_boundary_events, parent, element, graph_)
                : graph_.add(std::move(draft.node), parent, element);
        drawn_.emplace(node.id, &node);
        if (!draft.unsupported.empty()) unsupported_.emplace_back(&node, std::move(draft.unsupported));
        if (node.is_event(Event::Trigger::Variable)) process_.has_variable_listener = true;
        if (entry_of(node).loop && !entry_of(node).loop->aggregations.empty()) process_.has_aggregation = true;
        if (node.is_event_sub_process()) graph_.scope_in(parent).event_sub_processes.push_back(&node);
        if (is_container(element)) read_scope(element, &node);
    }

    void claim_id(const Element& element) {
        const std::string id = element.get("id");
        if (id.empty()) return;
        check_id(element, id, problems_);
        if (const auto [earlier, fresh] = lines_.emplace(id, element.line); !fresh) {
            problems_.add(element, "the id is already used on line {}", earlier->second);
        }
    }

    void check_generated_id(const Node& node) {
        const Element& task = graph_.origin(node);
        check_length(task, "generated id " + node.id, node.id, max_name_length, problems_);
        if (const auto [other, fresh] = lines_.emplace(node.id, task.line); !fresh) {
            problems_.add(task, "its chain needs the id '{}', which is already used on line {}", node.id,
                          other->second);
        }
    }

    /// Null if the attribute names no drawn node.
    [[nodiscard]] const Node* named_by(const Element& element, std::string_view attribute) const {
        auto found = drawn_.find(element.get(attribute));
        if (found == drawn_.end()) found = drawn_.find(element.reference(attribute));
        return found == drawn_.end() ? nullptr : found->second;
    }

    const Node* end_of(const Element& flow, std::string_view attribute) {
        const Node* node = named_by(flow, attribute);
        if (!flow.has(attribute)) {
            problems_.add(flow, "a sequence flow needs a {}", attribute);
        } else if (!node) {
            problems_.add(flow, "{} '{}' names no node of this process", attribute, flow.get(attribute));
        }
        return node;
    }

    void read_flow(const Element& element) {
        SequenceFlow flow;
        flow.id = element.find("id").value_or("");
        flow.name = element.find("name");
        flow.computed_name = read_computed_name(element);
        flow.line = element.line;
        flow.condition = read_condition(element.child("conditionExpression"), problems_);
        flow.skip = expression_of(element.get("skipExpression"));
        flow.listeners = read_execution_listeners(element, problems_);
        const Node* source = end_of(element, "sourceRef");
        const Node* target = end_of(element, "targetRef");
        if (!source || !target) return;
        if (exit_of(*source).parent != entry_of(*target).parent) {
            problems_.add(element, "the flow from '{}' to '{}' crosses the border of a sub-process", source->id,
                          target->id);
        }
        graph_.connect(exit_of(*source), entry_of(*target), std::move(flow));
    }

    void find_default_flow(const Node& drawn) {
        const Element& element = graph_.origin(drawn);
        const std::string id = element.get("default");
        if (id.empty()) return;
        if (!file_.ids.contains(id)) problems_.add(element, "default '{}' names no sequence flow", id);
        Node& node = graph_.edit(exit_of(drawn));
        for (const SequenceFlow* flow : node.outgoing) {
            if (trim(flow->id) == id) node.default_flow = flow;
        }
    }

    void attach(const Node& boundary) {
        const Node* drawn = named_by(graph_.origin(boundary), "attachedToRef");
        if (!drawn || !is_activity(*drawn) || entry_of(*drawn).parent != boundary.parent) {
            // Flowable deploys these, and they never fire.
            unsupported_.emplace_back(&boundary, "a boundary event that is attached to no activity beside it");
            return;
        }
        Node& host = graph_.edit(entry_of(*drawn));
        host.boundary_events.push_back(&boundary);
        graph_.edit(boundary).attached_to = &host;
    }

    static void mark_unsupported(Node& node, std::string what) {
        if (node.attached_to) {
            // No token enters a boundary event: its activity arms it, and expects an Event.
            auto& event = std::get<Event>(node.details);
            event.trigger = Event::Trigger::Other;
            event.definition = std::move(what);
            return;
        }
        node.kind = Kind::Unsupported;
        node.details = Unsupported{std::move(what)};
        // A loop with no instances would let a token pass unnoticed.
        node.loop.reset();
    }

    const Definitions& file_;
    std::size_t room_;
    Process& process_;
    GraphBuilder graph_;
    Problems& problems_;
    /// By id, where each node and flow was first seen.
    std::unordered_map<std::string, int> lines_;
    std::unordered_map<std::string, const Node*> drawn_;
    /// Read once all nodes are known.
    std::vector<const Element*> flows_;
    /// Marked last, so that the rules see these nodes as they were drawn.
    std::vector<std::pair<const Node*, std::string>> unsupported_;
};

}  // namespace

void read_contents(const Element& element, const Definitions& file, std::size_t room, Process& process,
                   Problems& problems) {
    ContentReader(file, room, process, problems).read(element);
}

}  // namespace sluice::bpmn
