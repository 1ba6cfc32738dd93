#include "runtime/runs/drawing.h"

#include <functional>
#include <set>
#include <unordered_map>

#include "bpmn/analysis/flow_graph.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/rewind/drawn.h"
#include "runtime/store/runs.h"

namespace sluice::runtime {
namespace {

using bpmn::Node;
using Ids = std::vector<std::string_view>;

bool is_part_of_task(const Node& node) { return node.chain || is_drawn_task(node); }

/// Where a token can be next: along flows, on boundary events, and into and out of sub-processes.
std::vector<const Node*> after(const Node& node) {
    std::vector<const Node*> next = node.boundary_events;
    if (node.scope.start) {
        next.push_back(node.scope.start);
        return next;
    }
    next.insert(next.end(), node.scope.nodes.begin(), node.scope.nodes.end());
    const Node* left = &node;
    while (left->outgoing.empty() && left->parent) left = left->parent;
    for (const bpmn::SequenceFlow* flow : left->outgoing) next.push_back(flow->target);
    return next;
}

/// Shows `visit` each node that is reached from `start`, once, and goes on past those for which it returns true.
void walk(const Node& start, const std::function<bool(const Node&)>& visit) {
    std::set<const Node*> seen{&start};
    for (std::vector<const Node*> pending{&start}; !pending.empty();) {
        const Node& node = *pending.back();
        pending.pop_back();
        if (!visit(node)) continue;
        for (const Node* next : after(node)) {
            if (seen.insert(next).second) pending.push_back(next);
        }
    }
}

/// The drawn tasks next to each, with only gateways and events between.
struct Neighbours {
    explicit Neighbours(const bpmn::Process& process) {
        for (const Node& task : process.nodes) {
            if (!is_drawn_task(task)) continue;
            walk(entry_of(task), [&](const Node& node) {
                if (!is_part_of_task(node) || drawn_id(node) == task.id) return true;
                next[task.id].emplace_back(drawn_id(node));
                previous[drawn_id(node)].emplace_back(task.id);
                return false;
            });
        }
    }
    std::unordered_map<std::string_view, Ids> previous, next;
};

void write_ids(JsonWriter& out, std::string_view name, const Ids& ids) {
    out.key(name).begin_array();
    for (const std::string_view id : ids) out.value(id);
    out.end_array();
}

std::string write_tasks(const bpmn::Process& process, const std::function<void(JsonWriter&, const Node&)>& more) {
    std::unordered_map<std::string_view, Ids> activities;
    for (const Node& node : process.nodes) {
        if (is_part_of_task(node)) activities[drawn_id(node)].emplace_back(node.id);
    }
    JsonWriter out;
    out.begin_array();
    for (const Node& task : process.nodes) {
        if (!is_drawn_task(task)) continue;
        out.begin_object().field("id", task.id);
        if (const Text& name = drawn_name(task)) out.field("name", printable(*name));
        write_ids(out, "activities", activities[task.id]);
        more(out, task);
        out.end_object();
    }
    return out.end_array().take();
}

}  // namespace

std::string outline_of(const bpmn::Process& process) {
    return write_tasks(process, [](JsonWriter&, const Node&) {});
}

std::string predecessors_in(const bpmn::Process& process) {
    const Neighbours neighbours(process);
    JsonWriter out;
    out.begin_object();
    for (const auto& [id, before] : neighbours.previous) write_ids(out, id, before);
    return out.end_object().take();
}

std::string drawing_of(const bpmn::Process& process) {
    Neighbours neighbours(process);
    const auto write_details = [&](JsonWriter& out, const Node& task) {
        write_ids(out, "pre", neighbours.previous[task.id]);
        write_ids(out, "next", neighbours.next[task.id]);
        // For a task that came expanded, these depend on the operator's settings.
        if (!task.chain || task.chain->pre_expanded) return;
        out.field("executeMode", task.chain->manual ? "MANUAL" : "AUTO").field("isAsync", task.chain->wait != nullptr);
    };
    return write_tasks(process, write_details);
}

void record_drawing(Command& command, const Id& definition_id, const bpmn::Process& process) {
    if (store::has_drawing(command.database(), definition_id)) return;
    command.also(store::save_drawing(definition_id, drawing_of(process)));
}

std::vector<std::string> tasks_passed_over(const bpmn::Process& process, const Node& start) {
    std::vector<bool> reached(process.nodes.size());
    walk(entry_of(start), [&](const Node& node) { return reached[node.index] = true; });
    std::vector<std::string> passed;
    for (const Node& task : process.nodes) {
        if (is_drawn_task(task) && !reached[task.index]) passed.push_back(task.id);
    }
    return passed;
}

std::vector<const bpmn::Node*> tasks_before_start(const Execution& instance) {
    const bpmn::Process& process = *instance.process;
    const bpmn::Node* start = process.find(instance.start_activity_id);
    if (!start || start->kind == bpmn::Kind::StartEvent || !instance.caller_id.empty()) return {};
    const std::vector<std::string> passed = tasks_passed_over(process, *start);
    while (start->parent) start = start->parent;
    const std::vector<bool> before = bpmn::FlowGraph(process, bpmn::FlowGraph::Paths::Flows).leading_to({start});
    std::vector<const bpmn::Node*> tasks;
    for (const std::string& id : passed) {
        const bpmn::Node* task = process.find(id);
        if (before[entry_of(*task).index]) tasks.push_back(task);
    }
    return tasks;
}

}  // namespace sluice::runtime
