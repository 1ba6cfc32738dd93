#include "bpmn/load/approvals.h"

#include <algorithm>
#include <memory>

#include "bpmn/analysis/joins.h"
#include "bpmn/load/conditions.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Where an attribute belongs; empty if it is none of approvals.
std::string_view home_of(std::string_view name) {
    if (is_one_of(name, {"approvers", "approval", "fallback", "quorum", "weights", "rejectWhen", "onReject", "sla",
                         "slaLevels"})) {
        return "a userTask with no sluice:executor";
    }
    if (is_one_of(name, {"terminateWhen", "suspendWhen", "reason", "resumeOn"})) return "a node that flows lead to";
    if (is_one_of(name, {"endCallback", "withdraw"})) return "a process";
    if (name == "calendar") return "a process, userTask or parallelGateway";
    return name == "join" ? "a parallelGateway" : "";
}

bool is_at_home(const Element& element, std::string_view home) {
    if (home.ends_with("lead to")) {
        return element.parent && is_container(*element.parent) &&
               !is_one_of(element.name, {"sequenceFlow", "startEvent", "boundaryEvent"});
    }
    if (home.ends_with("executor") && element.find(Space::Sluice, "executor")) return false;
    return is_one_of(element.name, {"process", "userTask", "parallelGateway"}) &&
           home.find(element.name) != std::string_view::npos;
}

bool has_rules(const Element& process) {
    bool found = false;
    process.walk([&](const Element& element) {
        for (const Attribute& attribute : element.attributes) {
            found = found || (attribute.space == Space::Sluice && !home_of(attribute.name).empty());
        }
    });
    return found;
}

ProcessRules::Withdrawal read_withdrawal(const Element& process, Problems& problems) {
    using enum ProcessRules::Withdrawal;
    const std::string text = sluice_attribute(process, "withdraw");
    if (text == "untouched") return Untouched;
    if (text == "never") return Never;
    if (!text.empty() && text != "pending") {
        problems.add(process, "sluice:withdraw must be pending, untouched or never, not {}", quote(text));
    }
    return Pending;
}

NodeRules read_node_rules(const Element& element, const Node& node, Problems& problems) {
    NodeRules rules;
    if (node.kind == Kind::UserTask && !node.chain) {
        rules.approval = read_approval(element, node, problems);
        rules.sla = read_sla(element, problems);
    }
    if (!node.chain || &node == (node.chain->wrapper ? node.chain->wrapper : node.chain->first)) {
        rules.terminate_when = condition_of(sluice_attribute(element, "terminateWhen"), element, problems);
        rules.suspend_when = condition_of(sluice_attribute(element, "suspendWhen"), element, problems);
        rules.reason = expression_of(sluice_attribute(element, "reason"));
        rules.resume_on = expression_of(sluice_attribute(element, "resumeOn"));
    }
    return rules;
}

void place_joins(const std::deque<Join>& joins, std::vector<NodeRules>& nodes, GraphBuilder& graph,
                 Problems& problems) {
    for (const Join& join : joins) {
        if (!join.fork) {
            if (join.is_tolerant())
                problems.add(graph.origin(*join.gateway), "the paths to it come from no common fork");
            continue;
        }
        nodes[join.gateway->index].join = &join;
        nodes[join.fork->index].is_fork = true;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (join.between[index]) nodes[index].within.push_back(&join);
        }
    }
}

}  // namespace

std::string sluice_attribute(const Element& element, std::string_view name) {
    return std::string(trim(element.find(Space::Sluice, name).value_or("")));
}

bool check_approval_attribute(const Element& element, std::string_view name, Problems& problems) {
    const std::string_view home = home_of(name);
    if (!home.empty() && !is_at_home(element, home)) problems.add(element, "sluice:{} belongs on {}", name, home);
    return !home.empty();
}

void read_rules(const Element& process, GraphBuilder& graph, Problems& problems) {
    if (!has_rules(process)) return;
    Process& model = graph.process();
    const auto rules = std::make_shared<ProcessRules>();
    rules->withdrawal = read_withdrawal(process, problems);
    rules->end_callback = expression_of(sluice_attribute(process, "endCallback"));

    std::vector<NodeRules> nodes;
    for (const Node& node : model.nodes) {
        const Element& element = graph.origin(node);
        nodes.push_back(read_node_rules(element, node, problems));
        nodes.back().calendar =
            sluice_attribute(element.find(Space::Sluice, "calendar") ? element : process, "calendar");
        if (node.is_join() && (node.incoming.size() > 1 || element.find(Space::Sluice, "join"))) {
            rules->joins.push_back(read_join(element, node, problems));
        }
    }
    trace_joins(model, rules->joins);
    place_joins(rules->joins, nodes, graph, problems);
    rules->has_tolerant_join = std::any_of(rules->joins.begin(), rules->joins.end(), std::mem_fn(&Join::is_tolerant));
    for (Node& node : model.nodes) node.rules = std::make_shared<const NodeRules>(std::move(nodes[node.index]));
    model.rules = rules;
}

}  // namespace sluice::bpmn
