#include "bpmn/templates/wiring.h"

#include <optional>

#include "bpmn/error.h"
#include "bpmn/expression/expression.h"
#include "bpmn/expression/parser.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn::templates {
namespace {

using Type = DrawnNode::Type;

[[noreturn]] void refuse(const DrawnEdge& edge, std::string_view cause) {
    fail(Fault::Invalid, "The edge from {} to {}: {}", quote(edge.source), quote(edge.target), cause);
}

void complete_condition(DrawnEdge& edge) {
    // The loader reads a path such as `$.load > 5` itself.
    if (edge.condition.empty() || edge.condition.starts_with("$.")) return;
    if (Expression(edge.condition).is_literal()) edge.condition = "${" + edge.condition + "}";
    try {
        static_cast<void>(parse_expression(edge.condition));
    } catch (const Error& error) {
        refuse(edge, fmt::format("its condition cannot be read: {}", error.what()));
    }
}

class Wiring {
public:
    explicit Wiring(Topology drawn)
        : topology_(std::move(drawn)), links_(link(topology_)), ids_(topology_), optional_(topology_.nodes.size()) {}

    Topology finish() {
        for (const std::size_t node : links_.order) settle_choice(node);
        for (std::size_t edge = 0; edge < links_.edges.size(); ++edge) name_edge(topology_.edges[edge]);
        const std::string start = start_id();
        for (std::size_t node = 0; node < links_.order.size(); ++node) connect(node, start);
        return std::move(topology_);
    }

private:
    /// Finds the node's default edge, and notes which successors a run may leave out.
    void settle_choice(std::size_t position) {
        DrawnNode& node = topology_.nodes[position];
        const std::vector<std::size_t>& outgoing = links_.outgoing[position];
        const bool picks_one = node.type == Type::Exclusive && outgoing.size() > 1;
        std::size_t defaults = 0;
        for (const std::size_t index : outgoing) {
            DrawnEdge& edge = topology_.edges[index];
            complete_condition(edge);
            edge.is_default = edge.is_default || (picks_one && edge.condition.empty()) ||
                              (!edge.id.empty() && edge.id == node.default_edge);
            const bool is_choice = edge.is_default || !edge.condition.empty();
            if (is_choice && node.type == Type::Parallel) refuse(edge, "a parallel gateway takes all its edges");
            if (edge.is_default && !edge.condition.empty()) refuse(edge, "a default edge cannot have a condition");
            if (edge.is_default && ++defaults > 1) refuse(edge, "it needs a condition, since another is the default");
            if (is_choice || optional_[position]) optional_[links_.edges[index].target] = true;
        }
        if (!node.default_edge.empty() && defaults == 0) {
            fail(Fault::Invalid, "The defaultFlow {} does not leave the node {}", quote(node.default_edge),
                 quote(node.id));
        }
    }

    /// A designer's ids for edges are seldom XML names, and no call takes one.
    void name_edge(DrawnEdge& edge) { edge.id = ids_.fresh(fmt::format("flow{}", ++flows_)); }

    std::string start_id() {
        std::optional<std::string> id;
        for (const DrawnNode& node : topology_.nodes) {
            if (node.type != Type::Start) continue;
            if (id) fail(Fault::Invalid, "A template has one start, not both {} and {}", quote(*id), quote(node.id));
            id = node.id;
        }
        return id ? *id : add_node("start", Type::Start);
    }

    void connect(std::size_t position, const std::string& start) {
        const std::vector<std::size_t>& incoming = links_.incoming[position];
        const std::vector<std::size_t>& outgoing = links_.outgoing[position];
        for (const std::size_t edge : outgoing) {
            if (topology_.edges[edge].is_default) topology_.nodes[position].default_edge = topology_.edges[edge].id;
        }
        const std::string id = topology_.nodes[position].id;
        const Type type = topology_.nodes[position].type;
        if (type == Type::Start && !incoming.empty()) refuse(topology_.edges[incoming[0]], "it leads into the start");
        if (type == Type::End && !outgoing.empty()) refuse(topology_.edges[outgoing[0]], "it leaves an end");

        if (incoming.empty() && type != Type::Start) add_edge(start, id);
        if (outgoing.empty() && type != Type::End && type != Type::Start) add_edge(id, end_id());
        if (incoming.size() < 2 || type != Type::Task) return;
        // A parallel join would wait for ever for a branch that a condition left out.
        const std::string join =
            add_node(fmt::format("join{}", position + 1), optional_[position] ? Type::Inclusive : Type::Parallel);
        for (const std::size_t edge : incoming) topology_.edges[edge].target = join;
        add_edge(join, id);
    }

    const std::string& end_id() {
        if (end_.empty()) end_ = add_node("end", Type::End);
        return end_;
    }

    std::string add_node(std::string id, Type type) {
        return topology_.nodes.emplace_back(DrawnNode{.id = ids_.fresh(std::move(id)), .type = type}).id;
    }

    void add_edge(const std::string& source, const std::string& target) {
        name_edge(topology_.edges.emplace_back(DrawnEdge{.source = source, .target = target}));
    }

    Topology topology_;
    /// Of the drawn nodes and edges, which keep their positions.
    const Links links_;
    Ids ids_;
    /// By drawn node, whether a condition decides about an edge that leads to it.
    std::vector<bool> optional_;
    std::string end_;
    std::size_t flows_ = 0;
};

}  // namespace

Ids::Ids(const Topology& topology) {
    for (const DrawnNode& node : topology.nodes) taken_.insert(node.id);
}

std::string Ids::fresh(std::string wanted) {
    while (!taken_.insert(wanted).second) wanted = fmt::format("_{}", wanted);
    return wanted;
}

Topology wire(Topology drawn) { return Wiring(std::move(drawn)).finish(); }

}  // namespace sluice::bpmn::templates
