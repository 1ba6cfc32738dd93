#include "bpmn/templates/topology.h"

#include <algorithm>
#include <unordered_map>

#include "bpmn/error.h"
#include "bpmn/load/limits.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn::templates {
namespace {

using Positions = std::unordered_map<std::string_view, std::size_t>;

constexpr std::size_t longest_cycle_text = 500;

/// What the loader appends to the node's id for the other nodes of its chain.
std::vector<const char*> chain_suffixes(const DrawnNode& node) {
    if (node.executor.empty()) return {};
    if (node.executor == "localApp") return {"_register", "_wait", "_check"};
    if (node.calls_back) return {"_waitUser", "_wait", "_check"};
    return {"_waitUser"};
}

Positions index_nodes(const std::vector<DrawnNode>& nodes) {
    Positions positions;
    for (const DrawnNode& node : nodes) {
        if (!positions.emplace(node.id, positions.size()).second) {
            fail(Fault::Invalid, "Duplicate node id: two nodes are called {}", quote(node.id));
        }
        if (utf16_length(node.name) > max_name_length) {
            fail(Fault::Invalid, "The name of the node {} is longer than {} characters", quote(node.id),
                 max_name_length);
        }
    }
    for (const DrawnNode& node : nodes) {
        for (const char* suffix : chain_suffixes(node)) {
            if (!positions.contains(node.id + suffix)) continue;
            fail(Fault::Invalid, "The node id {} collides with a node that is generated for {}. Rename one of them.",
                 quote(node.id + suffix), quote(node.id));
        }
    }
    return positions;
}

/// `awaited` counts each node's predecessors that could not be ordered. Following them back must come round.
[[noreturn]] void refuse_cycle(const Topology& topology, const Links& links, const std::vector<std::size_t>& awaited) {
    const auto predecessor = [&](std::size_t node) {
        const auto unordered = [&](std::size_t edge) { return awaited[links.edges[edge].source] > 0; };
        return links.edges[*std::find_if(links.incoming[node].begin(), links.incoming[node].end(), unordered)].source;
    };
    std::size_t node = std::max_element(awaited.begin(), awaited.end()) - awaited.begin();
    for (std::vector<bool> seen(awaited.size()); !seen[node]; node = predecessor(node)) seen[node] = true;

    std::vector<std::size_t> cycle{predecessor(node)};
    while (cycle.back() != node) cycle.push_back(predecessor(cycle.back()));
    std::string path;
    for (auto step = cycle.rbegin(); step != cycle.rend(); ++step) path += topology.nodes[*step].id + " > ";
    fail(Fault::Invalid, "The edges form a cycle: {}", abbreviate(path + topology.nodes[node].id, longest_cycle_text));
}

void order_nodes(const Topology& topology, Links& links) {
    std::vector<std::size_t> awaited;
    for (const std::vector<std::size_t>& edges : links.incoming) {
        if (edges.empty()) links.order.push_back(awaited.size());
        awaited.push_back(edges.size());
    }
    for (std::size_t next = 0; next < links.order.size(); ++next) {
        for (const std::size_t edge : links.outgoing[links.order[next]]) {
            if (--awaited[links.edges[edge].target] == 0) links.order.push_back(links.edges[edge].target);
        }
    }
    if (links.order.size() < topology.nodes.size()) refuse_cycle(topology, links, awaited);
}

}  // namespace

Links link(const Topology& topology) {
    if (topology.nodes.empty()) fail(Fault::Invalid, "A template needs at least one node");
    if (topology.nodes.size() > max_nodes || topology.edges.size() > max_edges) {
        fail(Fault::TooLarge, "A template may have at most {} nodes and {} edges", max_nodes, max_edges);
    }
    const Positions positions = index_nodes(topology.nodes);
    Links links;
    links.incoming.resize(positions.size());
    links.outgoing.resize(positions.size());
    for (const DrawnEdge& edge : topology.edges) {
        for (const std::string* end : {&edge.source, &edge.target}) {
            if (positions.contains(*end)) continue;
            fail(Fault::Invalid, "The edge from {} to {} names the unknown node {}", quote(edge.source),
                 quote(edge.target), quote(*end));
        }
        const Links::Ends ends{positions.at(edge.source), positions.at(edge.target)};
        links.outgoing[ends.source].push_back(links.edges.size());
        links.incoming[ends.target].push_back(links.edges.size());
        links.edges.push_back(ends);
    }
    order_nodes(topology, links);
    return links;
}

}  // namespace sluice::bpmn::templates
