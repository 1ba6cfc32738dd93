#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dominator_tree.hpp>

#include "bpmn/analysis/flow_graph.h"
#include "bpmn/analysis/review.h"
#include "bpmn/model/approval.h"
#include "bpmn/model/built_in.h"

namespace sluice::bpmn {
namespace {

bool is_ad_hoc(const Node* node) { return node && node->type == "adhocSubProcess"; }

/// The nodes that can get a token without a flow. All nodes of a scope with no start event are among them, since that
/// is one fault and not many.
std::vector<const Node*> entries_of(const Process& process) {
    std::vector<const Node*> entries;
    for (const Node& node : process.nodes) {
        const bool compensates = node.type == "boundaryEvent" && node.is_event(Event::Trigger::Compensate);
        if (node.type == "startEvent" || node.is_event_sub_process() || compensates || is_ad_hoc(node.parent) ||
            !process.scope_of(node).start || beans::is_retry_task(node)) {
            entries.push_back(&node);
        }
        if (node.compensation_handler) entries.push_back(node.compensation_handler);
    }
    return entries;
}

/// By node, the nearest other node that every path to it passes; the number of nodes if there is none.
std::vector<std::size_t> dominators_of(const Process& process, const std::vector<bool>& reached) {
    const std::size_t origin = process.nodes.size();
    boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS> graph(origin + 1);
    for (const Node* entry : entries_of(process)) add_edge(origin, entry->index, graph);
    for (const Node& node : process.nodes) {
        if (!reached[node.index]) continue;
        for (const SequenceFlow* flow : node.outgoing) add_edge(node.index, flow->target->index, graph);
        for (const Node* boundary : node.boundary_events) add_edge(node.index, boundary->index, graph);
    }
    std::vector<std::size_t> dominators(origin + 1, origin);
    boost::lengauer_tarjan_dominator_tree(graph, origin, dominators.data());
    return dominators;
}

/// Whether one token that enters the node can become several.
bool multiplies_tokens(const Node& node) {
    const auto leaves_host_running = [](const Node* boundary) { return !boundary->as<Event>().interrupting; };
    const bool chooses = node.kind == Kind::ExclusiveGateway || node.kind == Kind::EventGateway;
    return (node.outgoing.size() > 1 && !chooses) ||
           std::any_of(node.boundary_events.begin(), node.boundary_events.end(), leaves_host_running);
}

class GraphReview {
public:
    explicit GraphReview(const Process& process)
        : process_(process),
          graph_(process, FlowGraph::Paths::FlowsAndBoundaries),
          reached_(graph_.reached_from(entries_of(process))),
          dominators_(dominators_of(process, reached_)) {}

    std::vector<Finding> run() {
        const Finding whole{{}, process_.line, "process", process_.key, {}};
        if (!process_.scope.start) warn(whole, "it has no start event, so it cannot be started");
        check_listeners(whole, process_.listeners);
        for (const Node& node : process_.nodes) {
            if (!node.chain || node.chain->pre_expanded || node.id == node.chain->id) check_node(node);
        }
        for (const SequenceFlow& flow : process_.flows) {
            check_listeners({{}, flow.line, "sequenceFlow", flow.id, {}}, flow.listeners);
        }
        return std::move(warnings_);
    }

private:
    void warn(Finding place, std::string message) {
        place.message = std::move(message);
        warnings_.push_back(std::move(place));
    }

    void cannot_run(const Finding& place, std::string_view what) {
        warn(place, fmt::format("this step will fail: Sluice cannot run {}", what));
    }

    void check_listeners(const Finding& place, const std::vector<Listener>& listeners) {
        for (const Listener& listener : listeners) {
            if (!listener.unsupported.empty()) cannot_run(place, listener.unsupported);
        }
    }

    void check_node(const Node& node) {
        const Finding place = finding_at(node, "");
        if (const auto* unsupported = std::get_if<Unsupported>(&node.details)) cannot_run(place, unsupported->what);
        if (const auto* task = std::get_if<UserTask>(&node.details)) check_listeners(place, task->listeners);
        check_listeners(place, node.listeners);
        if (node.is_event(Event::Trigger::Other)) {
            const std::string& what = node.as<Event>().definition;
            if (node.kind == Kind::StartEvent && !node.parent) {
                warn(place, "this event will never start an instance: Sluice cannot run " + what);
            } else {
                cannot_run(place, what);
            }
        }
        if (node.kind == Kind::SubProcess && !is_ad_hoc(&node) && !node.scope.start) {
            warn(place, "it has no start event, so it cannot be started");
        }
        if (!reached_[node.index]) {
            warn(place, "it is unreachable: no path leads to it from a start event");
        } else if (node.kind == Kind::ParallelGateway && node.incoming.size() > 1 && !tolerant_join_of(node)) {
            if (const std::string cause = starvation_of(node); !cause.empty()) {
                warn(place, "this join can never fire: " + cause);
            }
        }
    }

    /// Why a parallel join never gets all its tokens; empty if it may.
    [[nodiscard]] std::string starvation_of(const Node& join) const {
        for (const SequenceFlow* flow : join.incoming) {
            if (!reached_[flow->source->index]) return fmt::format("no token can reach its flow '{}'", flow->id);
        }
        if (dominators_[join.index] == process_.nodes.size()) {
            const bool has_rival_starts = process_.scope_of(join).start && !is_ad_hoc(join.parent);
            const bool starves = has_rival_starts && !has_fork(graph_.leading_to({&join}), join);
            return starves ? "its flows come from different start events" : "";
        }
        const Node& origin = process_.nodes[dominators_[join.index]];
        if (has_fork(graph_.reached_from(origin, &join), join)) return "";
        return fmt::format("it waits for {} tokens, but only one comes from '{}'", join.incoming.size(), origin.id);
    }

    /// Whether one of these nodes leads to the join and can multiply tokens.
    [[nodiscard]] bool has_fork(const std::vector<bool>& among, const Node& join) const {
        const std::vector<bool> before = graph_.leading_to({&join});
        return std::any_of(process_.nodes.begin(), process_.nodes.end(), [&](const Node& node) {
            return &node != &join && among[node.index] && before[node.index] && multiplies_tokens(node);
        });
    }

    const Process& process_;
    FlowGraph graph_;
    std::vector<bool> reached_;
    std::vector<std::size_t> dominators_;
    std::vector<Finding> warnings_;
};

}  // namespace

std::vector<Finding> review_graph(const Process& process) { return GraphReview(process).run(); }

}  // namespace sluice::bpmn
