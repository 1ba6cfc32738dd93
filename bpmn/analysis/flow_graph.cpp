#include "bpmn/analysis/flow_graph.h"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace sluice::bpmn {
namespace {

using Graph = boost::compressed_sparse_row_graph<boost::directedS>;
using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;

Graph graph_of(const Pairs& pairs, std::size_t size) {
    return {boost::edges_are_unsorted_multi_pass, pairs.begin(), pairs.end(), size};
}

std::vector<std::size_t> indices_of(const std::vector<const Node*>& nodes) {
    std::vector<std::size_t> indices;
    indices.reserve(nodes.size());
    for (const Node* node : nodes) indices.push_back(node->index);
    return indices;
}

std::vector<bool> search(const Graph& graph, const std::vector<std::size_t>& sources,
                         const std::vector<const Node*>& barriers = {}) {
    std::vector<boost::default_color_type> colors(num_vertices(graph), boost::white_color);
    // The search takes a black node for one that it has already dealt with.
    for (const Node* barrier : barriers) colors[barrier->index] = boost::black_color;
    boost::queue<std::size_t> queue;
    boost::breadth_first_visit(graph, sources.begin(), sources.end(), queue, boost::default_bfs_visitor(),
                               colors.data());
    for (const Node* barrier : barriers) colors[barrier->index] = boost::white_color;
    std::vector<bool> reached(colors.size());
    std::transform(colors.begin(), colors.end(), reached.begin(),
                   [](boost::default_color_type color) { return color != boost::white_color; });
    return reached;
}

}  // namespace

struct FlowGraph::Edges {
    Graph forward, backward;
};

FlowGraph::FlowGraph(const Process& process, Paths paths) : edges_(std::make_unique<Edges>()) {
    Pairs pairs;
    for (const SequenceFlow& flow : process.flows) pairs.emplace_back(flow.source->index, flow.target->index);
    if (paths == Paths::FlowsAndBoundaries) {
        for (const Node& node : process.nodes) {
            if (node.attached_to) pairs.emplace_back(node.attached_to->index, node.index);
        }
    }
    edges_->forward = graph_of(pairs, process.nodes.size());
    for (auto& pair : pairs) std::swap(pair.first, pair.second);
    edges_->backward = graph_of(pairs, process.nodes.size());
}

FlowGraph::~FlowGraph() = default;

std::vector<bool> FlowGraph::leading_to(const std::vector<const Node*>& targets) const {
    return search(edges_->backward, indices_of(targets));
}

std::vector<bool> FlowGraph::leading_to(std::vector<const Node*> targets,
                                        const std::vector<const Node*>& barriers) const {
    for (const Node* barrier : barriers) std::erase(targets, barrier);
    return search(edges_->backward, indices_of(targets), barriers);
}

std::vector<bool> FlowGraph::reached_from(const std::vector<const Node*>& starts) const {
    return search(edges_->forward, indices_of(starts));
}

std::vector<bool> FlowGraph::reached_from(const Node& start, const Node* barrier) const {
    return search(edges_->forward, {start.index}, barrier ? std::vector{barrier} : std::vector<const Node*>());
}

void mark_inclusive_gateways(Process& process) {
    const auto is_inclusive = [](const Node& node) { return node.kind == Kind::InclusiveGateway; };
    process.has_inclusive_gateway = std::any_of(process.nodes.begin(), process.nodes.end(), is_inclusive);
    if (!process.has_inclusive_gateway) return;

    const FlowGraph graph(process, FlowGraph::Paths::Flows);
    for (Node& node : process.nodes) {
        if (!is_inclusive(node)) continue;
        // Starting one step back makes a gateway its own upstream only if it lies on a cycle.
        std::vector<const Node*> sources;
        for (const SequenceFlow* flow : node.incoming) sources.push_back(flow->source);
        node.upstream = graph.leading_to(sources);
    }
}

}  // namespace sluice::bpmn
