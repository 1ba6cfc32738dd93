#include "bpmn/analysis/joins.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dominator_tree.hpp>
#include <unordered_map>

#include "bpmn/analysis/flow_graph.h"

namespace sluice::bpmn {
namespace {

/// By node index, the index of the last node that every way to it passes. Past the last node if there is none.
std::vector<std::size_t> dominators_of(const Process& process) {
    using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
    const std::size_t outside = process.nodes.size();
    Graph graph(outside + 1);
    for (const SequenceFlow& flow : process.flows) add_edge(flow.source->index, flow.target->index, graph);
    for (const Node& node : process.nodes) {
        if (node.incoming.empty()) add_edge(node.attached_to ? node.attached_to->index : outside, node.index, graph);
    }
    std::vector<std::size_t> dominators(outside + 1, Graph::null_vertex());
    boost::lengauer_tarjan_dominator_tree(graph, outside, dominators.data());
    return dominators;
}

}  // namespace

void trace_joins(const Process& process, std::deque<Join>& joins) {
    if (joins.empty()) return;
    const std::vector<std::size_t> dominators = dominators_of(process);
    const FlowGraph graph(process, FlowGraph::Paths::FlowsAndBoundaries);
    std::unordered_map<const Node*, std::ptrdiff_t> sizes;
    for (Join& join : joins) {
        const std::size_t fork = dominators[join.gateway->index];
        if (fork >= process.nodes.size()) continue;
        join.fork = &process.nodes[fork];
        std::vector<const Node*> sources;
        for (const SequenceFlow* flow : join.gateway->incoming) {
            sources.push_back(flow->source);
            if (join.is_tolerant()) join.paths.push_back(graph.leading_to({flow->source}, {join.fork, join.gateway}));
        }
        join.between = graph.leading_to(sources, {join.fork, join.gateway});
        sizes[join.gateway] = std::count(join.between.begin(), join.between.end(), true);
    }
    std::stable_sort(joins.begin(), joins.end(),
                     [&](const Join& left, const Join& right) { return sizes[left.gateway] < sizes[right.gateway]; });
}

}  // namespace sluice::bpmn
