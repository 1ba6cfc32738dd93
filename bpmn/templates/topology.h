#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// A simulation flow as it was drawn, whichever of the two JSON forms it came in.
namespace sluice::bpmn::templates {

inline constexpr std::size_t max_nodes = 10'000;
inline constexpr std::size_t max_edges = 50'000;

struct DrawnNode {
    enum class Type { Task, Start, End, Parallel, Exclusive, Inclusive };

    std::string id, name;
    Type type = Type::Task;
    /// Empty for a task that a person does.
    std::string executor;
    /// Empty for the default.
    std::string execute_mode;
    bool calls_back = false;
    /// A JSON object, or empty.
    std::string config;
    /// Who does a user task, and with which form: BPMN's attributes by name.
    std::vector<std::pair<std::string_view, std::string>> assignment;
    /// The id of the edge to take if no condition holds.
    std::string default_edge;
};

struct DrawnEdge {
    /// Only `source` and `target` are needed.
    std::string id, name, source, target, condition;
    bool is_default = false;
};

struct Topology {
    std::vector<DrawnNode> nodes;
    std::vector<DrawnEdge> edges;
};

/// The edges of each node, by their positions in the topology.
struct Links {
    struct Ends {
        std::size_t source, target;
    };
    std::vector<Ends> edges;
    std::vector<std::vector<std::size_t>> incoming, outgoing;
    /// The nodes, each after all its predecessors.
    std::vector<std::size_t> order;
};

/// Throws Fault::Invalid, naming the cause, unless the ids are usable and the edges form a graph without cycles.
[[nodiscard]] Links link(const Topology& topology);

}  // namespace sluice::bpmn::templates
