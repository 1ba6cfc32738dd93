#include "bpmn/analysis/playout.h"

#include <algorithm>

#include "bpmn/analysis/flow_graph.h"

namespace sluice::bpmn {
namespace {

/// Forks that are never joined multiply tokens.
constexpr std::size_t most_tokens = 1'000'000;

}  // namespace

std::optional<std::vector<const Node*>> straight_order(const Process& process, const std::vector<const Node*>& starts) {
    const std::vector<bool> ahead = FlowGraph(process, FlowGraph::Paths::Flows).reached_from(starts);
    std::vector<std::size_t> awaited(process.nodes.size());
    for (const SequenceFlow& flow : process.flows) awaited[flow.target->index] += ahead[flow.source->index] ? 1 : 0;

    std::vector<const Node*> order;
    for (const Node& node : process.nodes) {
        if (ahead[node.index] && !node.boundary_events.empty()) return std::nullopt;
        if (ahead[node.index] && awaited[node.index] == 0) order.push_back(&node);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const SequenceFlow* flow : order[next]->outgoing) {
            if (--awaited[flow->target->index] == 0) order.push_back(flow->target);
        }
    }
    const bool whole = std::ssize(order) == std::count(ahead.begin(), ahead.end(), true);
    return whole ? std::optional(std::move(order)) : std::nullopt;
}

bool ends_straight(const Process& process, const std::vector<const Node*>& tokens) {
    const std::optional<std::vector<const Node*>> order = straight_order(process, tokens);
    if (!order) return false;
    std::vector<std::size_t> arrivals(process.nodes.size());
    for (const Node* token : tokens) ++arrivals[token->index];

    for (const Node* node : *order) {
        std::size_t leaving = arrivals[node->index];
        const std::size_t merged =
            node->kind == Kind::ParallelGateway ? std::max<std::size_t>(node->incoming.size(), 1) : 1;
        if (leaving % merged != 0 || leaving > most_tokens) return false;
        leaving = node->kind == Kind::InclusiveGateway ? std::min<std::size_t>(leaving, 1) : leaving / merged;

        const bool takes_default = node->kind == Kind::ParallelGateway || node->outgoing.size() == 1;
        for (const SequenceFlow* flow : node->outgoing) {
            if (flow == node->default_flow && !takes_default) continue;
            arrivals[flow->target->index] += leaving;
            if (node->kind == Kind::ExclusiveGateway || node->kind == Kind::EventGateway) break;
        }
    }
    return true;
}

}  // namespace sluice::bpmn
