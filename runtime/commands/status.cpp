#include "runtime/commands/status.h"

#include <algorithm>

#include "runtime/commands/definitions.h"
#include "runtime/rewind/drawn.h"
#include "runtime/rewind/trail.h"
#include "runtime/store/lists/history_lists.h"
#include "runtime/store/roots.h"
#include "runtime/store/steps.h"

namespace sluice::runtime {
namespace {

using namespace statuses;
constexpr std::string_view error = "ERROR";
constexpr std::string_view suspended = "SUSPENDED";
constexpr std::string_view waiting_user = "WAITING_USER";
constexpr std::string_view waiting_callback = "WAITING_CALLBACK";

/// Where a node has several tokens, the status that comes first here is shown.
constexpr std::array precedence{error, suspended, waiting_user, waiting_callback, running};

struct Snapshot {
    Snapshot(Engine& engine, const Id& instance_id)
        : stored(
              store::load_with_past(engine.database(), store::root_of_past_instance(engine.database(), instance_id))) {
        engine.bind_models(*stored.root);
    }
    store::RootWithPast stored;
};

/// A dead letter of the execution or of anything below it.
const Job* dead_letter(const Root& root, const Execution& execution) {
    const Job* found = root.jobs.first_where(execution.id, [](const Job& job) { return job.state == JobState::Dead; });
    for (const Execution* child : root.executions.of(execution.id)) {
        if (!found) found = dead_letter(root, *child);
    }
    return found;
}

std::string_view token_status(const Root& root, const Execution& token) {
    if (dead_letter(root, token)) return error;
    if (token.suspended) return suspended;
    if (root.tasks.first_of(token.id)) return waiting_user;
    const bool receives = token.node->kind == Kind::ChainWait || token.node->kind == Kind::ReceiveTask;
    return receives && token.visit.start ? waiting_callback : running;
}

void add_token(NodeStatus& node, const Root& root, const Execution& token) {
    const auto rank = [](std::string_view status) { return std::find(precedence.begin(), precedence.end(), status); };
    const std::string_view status = token_status(root, token);
    if (rank(status) < rank(node.status)) node.status = status;
    if (const Job* job = dead_letter(root, token)) node.message = job->failure;
    const Attempt* attempt = root.attempts.first_of(token.id);
    if (attempt && !attempt->is_final() && !attempt->callback_node_id.empty()) node.tokens.push_back(attempt->id);
}

std::vector<NodeStatus> node_statuses(Engine& engine, const Root& root, const Trail& trail, const Id& instance_id,
                                      const bpmn::Process& model) {
    std::map<std::string_view, NodeStatus> nodes;
    for (const auto& [number, step] : trail.steps()) {
        if (step.instance_id != instance_id || !step.node || step.round) continue;
        if (step.node->chain && step.node->chain->wrapper && step.node != step.node->chain->wrapper) continue;
        // A chain has succeeded only once its last node has.
        const bool done = step.state == Trail::State::Completed;
        const bool whole =
            !step.node->chain || step.node == step.node->chain->last || step.node == step.node->chain->wrapper;
        if (done && !whole && !step.undone) continue;
        nodes[drawn_id(*step.node)].status = step.undone ? init : done ? success : cancelled;
    }
    for (const Attempt& attempt : store::attempts_of(engine.database(), instance_id)) {
        const auto node = nodes.find(attempt.node_id);
        if (node == nodes.end() || node->second.status == init) continue;
        node->second.message = attempt.message;
        node->second.result = attempt.result;
    }
    if (const Execution* instance = root.executions.find(instance_id)) {
        for (const Execution* token : root.subtree(*instance)) {
            if (token->node && token->visit.open) add_token(nodes[drawn_id(*token->node)], root, *token);
        }
    }

    std::vector<NodeStatus> drawn;
    for (const Node& node : model.nodes) {
        if (!is_drawn_task(node)) continue;
        NodeStatus& status = drawn.emplace_back(std::move(nodes[drawn_id(node)]));
        status.id = drawn_id(node);
        status.name = drawn_name(node);
        if (status.status.empty()) status.status = init;
    }
    return drawn;
}

}  // namespace

InstanceStatus instance_status(Engine& engine, const Id& instance_id) {
    const Snapshot snapshot(engine, instance_id);
    Root& root = *snapshot.stored.root;
    InstanceStatus status{instance_id};
    if (const Execution* instance = root.executions.find(instance_id)) {
        status.definition_id = instance->definition_id;
        status.status = instance->suspended ? suspended : dead_letter(root, *instance) ? error : running;
    } else {
        const PastInstance past = store::get(engine.database(), store::past_instances(), instance_id);
        status.definition_id = past.definition_id;
        status.status = past.ended_itself() ? success : cancelled;
    }
    const Trail trail(engine, root, snapshot.stored.packs);
    status.nodes = node_statuses(engine, root, trail, instance_id, engine.model(root, status.definition_id));
    return status;
}

Position position_of(Engine& engine, const Id& instance_id) {
    const auto roots = store::load_roots(engine.database(), {store::root_of_execution(engine.database(), instance_id)});
    Root& root = *roots.front();
    const Execution* instance = root.executions.find(instance_id);
    if (!instance || !instance->is_instance()) {
        fail(Fault::NotFound, "Could not find a process instance with id '{}'.", instance_id);
    }
    engine.bind_models(root);
    Position position{instance->definition_id, {}};
    for (const Execution* token : root.subtree(*instance)) {
        const Node* node = token->node;
        if (!node || node->kind == Kind::BoundaryEvent || !(token->visit.open || node->is_join())) continue;
        // The tokens inside a sub-process say more than the sub-process.
        if (node->kind == Kind::SubProcess && root.executions.first_of(token->id)) continue;
        bpmn::draw::Mark& mark = position.marks[drawn_id(*node)];
        if (dead_letter(root, *token)) mark = bpmn::draw::Mark::Failed;
    }
    return position;
}

std::vector<NodeStatus> rewind_targets(Engine& engine, const Id& instance_id) {
    const Snapshot snapshot(engine, instance_id);
    Root& root = *snapshot.stored.root;
    const Execution* instance = root.executions.find(instance_id);
    if (!instance) fail(Fault::Conflict, "The process instance '{}' has ended", instance_id);
    const Trail trail(engine, root, snapshot.stored.packs);

    std::vector<NodeStatus> targets;
    std::set<std::string_view> seen;
    for (const auto& [number, step] : trail.steps()) {
        if (!step.node || step.undone ||
            !(is_drawn_task(*step.node) || step.node->chain || step.node->kind == Kind::SubProcess))
            continue;
        const std::string& id = drawn_id(*step.node);
        if (!seen.insert(id).second) continue;
        if (!trail.visits_to(*instance, id).empty()) {
            targets.push_back({id, drawn_name(*step.node), trail.is_passed(*instance, id) ? success : running});
        }
    }
    return targets;
}

}  // namespace sluice::runtime
