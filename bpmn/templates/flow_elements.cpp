#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "bpmn/error.h"
#include "bpmn/templates/forms.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn::templates {
namespace {

std::optional<Entry> execute_config_of(const Entry& element) {
    const std::optional<Entry> extensions = element.object("extensionElements");
    const std::optional<Entry> nested = extensions ? extensions->object("executeConfig") : std::nullopt;
    return nested ? nested : element.object("executeConfig");
}

/// The operator's mapping comes first. A name that nobody knows is left for the loader to refuse.
Handler handler_named(const std::string& name, const Handlers& handlers) {
    if (auto mapped = handlers(name)) return std::move(*mapped);
    static const std::map<std::string, std::string> usual{{"hpc", "slurm"}, {"localapp", "localApp"}};
    const auto found = usual.find(to_lower(name));
    return {found == usual.end() ? name : found->second};
}

void configure(DrawnNode& node, bool is_user_task, const Entry& config, const Handlers& handlers) {
    const std::string name(trim(config.text({"executeType"})));
    const Handler handler = handler_named(name, handlers);
    Json settings = config.json();
    settings.update(parse_json(handler.config));
    node.config = to_text(settings);
    // The application keeps a configuration on every user task, but only a local application is run for one.
    if (is_user_task && handler.executor != "localApp") return;
    node.executor = handler.executor;
    node.execute_mode = to_upper(config.text({"executeMode"}));
    node.calls_back = config.flag("asyncCallback").value_or(false);
}

DrawnNode read_element(const Entry& element, const std::string& type, const Handlers& handlers) {
    DrawnNode node = read_node(element);
    node.type = type_named(type);
    if (node.type != DrawnNode::Type::Task) return node;
    const bool is_user_task = to_lower(type) == "usertask";
    if (!is_user_task && to_lower(type) != "servicetask") {
        fail(Fault::Invalid, "The element {} has the unknown type {}", quote(node.id), quote(type));
    }
    if (const auto config = execute_config_of(element)) configure(node, is_user_task, *config, handlers);
    if (!is_user_task && node.executor.empty()) {
        fail(Fault::Invalid, "The service task {} needs an executeConfig with an executeType", quote(node.id));
    }
    return node;
}

/// Completes the edges from what the nodes list as `incomingFlows` and `outgoingFlows`: flows' ids, or nodes'.
class ListedFlows {
public:
    explicit ListedFlows(Topology& topology) : edges_(topology.edges) {
        for (const DrawnNode& node : topology.nodes) nodes_.insert(node.id);
        for (const DrawnEdge& edge : edges_) {
            if (nodes_.contains(edge.id) || !flows_.emplace(edge.id, flows_.size()).second) {
                fail(Fault::Invalid, "Duplicate id: two elements are called {}", quote(edge.id));
            }
        }
    }

    void add(const Entry& element) {
        const std::string id = element.required_text("id");
        for (const std::string& other : element.texts("incomingFlows")) {
            nodes_.contains(other) ? void(neighbours_.emplace(other, id)) : attach(other, &DrawnEdge::target, id);
        }
        for (const std::string& other : element.texts("outgoingFlows")) {
            nodes_.contains(other) ? void(neighbours_.emplace(id, other)) : attach(other, &DrawnEdge::source, id);
        }
    }

    void finish() {
        for (const DrawnEdge& edge : edges_) {
            if (edge.source.empty() || edge.target.empty()) {
                fail(Fault::Invalid, "The flow {} has no {}, or names an unknown node", quote(edge.id),
                     edge.source.empty() ? "source" : "target");
            }
            neighbours_.erase({edge.source, edge.target});
        }
        for (const auto& [source, target] : neighbours_) edges_.push_back({.source = source, .target = target});
    }

private:
    void attach(const std::string& flow, std::string DrawnEdge::*end, const std::string& node) {
        const auto [found, fresh] = flows_.emplace(flow, edges_.size());
        if (fresh) edges_.push_back({flow});
        std::string& known = edges_[found->second].*end;
        if (!known.empty() && known != node) {
            fail(Fault::Invalid, "The flow {} cannot have both {} and {} at one end", quote(flow), quote(known),
                 quote(node));
        }
        known = node;
    }

    std::vector<DrawnEdge>& edges_;
    std::set<std::string> nodes_;
    std::map<std::string, std::size_t> flows_;
    std::set<std::pair<std::string, std::string>> neighbours_;
};

}  // namespace

Topology read_flow_elements(const std::vector<Entry>& elements, const Handlers& handlers) {
    Topology topology;
    std::vector<const Entry*> nodes;
    for (const Entry& element : elements) {
        const std::string type = element.required_text("type");
        if (to_lower(type) == "sequenceflow") {
            DrawnEdge& edge = topology.edges.emplace_back(read_edge(element));
            edge.id = element.required_text("id");
            edge.source = element.text({"sourceRef"});
            edge.target = element.text({"targetRef"});
        } else {
            topology.nodes.push_back(read_element(element, type, handlers));
            nodes.push_back(&element);
        }
    }
    ListedFlows listed(topology);
    for (const Entry* node : nodes) listed.add(*node);
    listed.finish();
    return topology;
}

}  // namespace sluice::bpmn::templates
