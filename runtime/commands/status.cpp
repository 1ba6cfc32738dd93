#include "runtime/commands/status.h"

#include "runtime/commands/runs.h"
#include "runtime/rewind/drawn.h"
#include "runtime/rewind/trail.h"
#include "runtime/runs/drawing.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

/// A dead letter of the execution or of anything below it.
const Job* dead_letter(const Root& root, const Execution& execution) {
    const Job* found = root.jobs.first_where(execution.id, [](const Job& job) { return job.state == JobState::Dead; });
    for (const Execution* child : root.executions.of(execution.id)) {
        if (!found) found = dead_letter(root, *child);
    }
    return found;
}

}  // namespace

std::optional<InstanceStatus> find_status(Engine& engine, const store::Located& located) {
    const DefinitionPtr definition = engine.catalogue()->by_id(located.definition_id);
    const Id root_id = located.run_id.empty() ? store::root_of_past_instance(engine.database(), located.instance_id)
                                              : located.instance_id;
    InstanceStatus status = store::read_status(engine.database(), located, root_id,
                                               definition ? outline_of(*engine.models().of(*definition)) : "[]");
    return status.status.empty() ? std::nullopt : std::optional(std::move(status));
}

InstanceStatus instance_status(Engine& engine, const std::string& id_or_run) {
    std::optional<InstanceStatus> status = find_status(engine, locate(engine, id_or_run));
    if (!status) fail(Fault::NotFound, "The process instance '{}' has ended and left no history.", id_or_run);
    return std::move(*status);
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
    const store::RootWithPast stored =
        store::load_with_past(engine.database(), store::root_of_past_instance(engine.database(), instance_id));
    Root& root = *stored.root;
    engine.bind_models(root);
    const Execution* instance = root.executions.find(instance_id);
    if (!instance) fail(Fault::Conflict, "The process instance '{}' has ended", instance_id);
    const Trail trail(engine, root, stored.packs);

    std::vector<NodeStatus> targets;
    std::set<std::string_view> seen;
    for (const Node* task : tasks_before_start(*instance)) {
        if (seen.insert(task->id).second)
            targets.push_back({task->id, drawn_name(*task), std::string(statuses::success)});
    }
    for (const auto& [number, step] : trail.steps()) {
        if (!step.node || step.undone ||
            !(is_drawn_task(*step.node) || step.node->chain || step.node->kind == Kind::SubProcess))
            continue;
        const std::string& id = drawn_id(*step.node);
        if (!seen.insert(id).second) continue;
        if (!trail.visits_to(*instance, id).empty()) {
            const std::string_view status = trail.is_passed(*instance, id) ? statuses::success : statuses::running;
            targets.push_back({id, drawn_name(*step.node), std::string(status)});
        }
    }
    return targets;
}

}  // namespace sluice::runtime
