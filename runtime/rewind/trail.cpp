#include "runtime/rewind/trail.h"

#include <algorithm>
#include <utility>

#include "runtime/engine/engine.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/drawn.h"

namespace sluice::runtime {

Trail::Trail(Engine& engine, Root& root, const std::vector<Pack>& packs) {
    for (const Pack& pack : packs) {
        definitions_[pack.instance_id] = pack.definition_id;
        const bool deployed = engine.catalogue()->by_id(pack.definition_id) != nullptr;
        const bpmn::Process* model = deployed ? &engine.model(root, pack.definition_id) : nullptr;
        for (const PastVisit& past : pack.visits) {
            add(past.visit, {.state = past.cancelled ? State::Cancelled : State::Completed,
                             .node = model ? model->find(past.activity_id) : nullptr,
                             .instance_id = pack.instance_id,
                             .execution_id = past.execution_id});
        }
    }
    for (const Execution* execution : root.executions.all()) {
        if (execution->is_instance()) continue;
        if (execution->visit.open) {
            add(execution->visit,
                {.node = execution->node, .instance_id = execution->instance_id, .execution_id = execution->id});
        }
        if (const auto step = steps_.find(execution->visit.number); step != steps_.end())
            step->second.holder = execution;
    }
    link(packs);
}

void Trail::add(const Visit& visit, Step step) {
    step.number = visit.number;
    step.scope = visit.scope;
    step.causes = visit.causes;
    step.called_id = visit.called_id;
    step.task_id = visit.task_id;
    step.loss = visit.type == visit_types::loss;
    step.loop = visit.type == visit_types::loop;
    step.firing = visit.type == visit_types::firing;
    steps_[visit.number] = std::move(step);
}

void Trail::link(const std::vector<Pack>& packs) {
    // A scope that a rewind reopened is one scope, known by its newest visit.
    std::map<int, int> resumed;
    for (const Pack& pack : packs) {
        resumed.insert(pack.undoing.resumed.begin(), pack.undoing.resumed.end());
        for (const int number : pack.undoing.undone) {
            if (const auto step = steps_.find(number); step != steps_.end()) step->second.undone = true;
        }
    }
    for (const auto& [old, current] : resumed) steps_.erase(old);
    const auto renumber = [&](int& number) {
        while (resumed.contains(number)) number = resumed.at(number);
    };

    for (auto& [number, step] : steps_) {
        renumber(step.scope);
        for (int& cause : step.causes) {
            renumber(cause);
            const auto found = steps_.find(cause);
            if (found != steps_.end() && !step.undone) found->second.effects.push_back(number);
        }
        const Step* scope = find(step.scope);
        step.round = scope && scope->loop;
    }
    forget_moved_nodes(packs);
    for (const auto& [number, step] : steps_) {
        if (step.node) by_node_[drawn_id(*step.node)].push_back(&step);
    }
}

/// After a migration, an id may name a node of another kind, or in another scope, than the one that was visited.
void Trail::forget_moved_nodes(const std::vector<Pack>& packs) {
    for (const Pack& pack : packs) {
        for (const PastVisit& past : pack.visits) crosses_migration_ |= past.visit.type == visit_types::migration;
    }
    if (!crosses_migration_) return;
    std::map<int, std::string_view> types;
    for (const Pack& pack : packs) {
        for (const PastVisit& past : pack.visits) types.emplace(past.visit.number, past.visit.type);
    }
    const auto fits = [&](const Step& step) {
        const Node& node = *step.node;
        const Step* scope = find(step.scope);
        if (scope && !scope->node) return false;
        if (step.round) return scope->node == &node;
        if (node.parent != (scope && scope->instance_id == step.instance_id ? scope->node : nullptr)) return false;
        if (step.loop || node.loop) return step.loop && node.loop;
        return step.firing ? node.is_join() : types[step.number] == node.type;
    };
    // A scope can be younger than what a migration put into it, so one pass is not enough.
    for (bool changed = true; std::exchange(changed, false);) {
        for (auto& [number, step] : steps_) {
            if (!step.node || step.holder || fits(step)) continue;
            step.node = nullptr;
            changed = true;
        }
    }
}

const Trail::Step* Trail::find(int number) const {
    const auto found = steps_.find(number);
    return found == steps_.end() ? nullptr : &found->second;
}

int Trail::round_around(const Step& step, const Execution& instance) const {
    int round = 0;
    for (int scope = step.scope; scope != instance.visit.number;) {
        const Step* around = find(scope);
        if (!around) return -1;
        if (around->round && round == 0) round = scope;
        scope = around->scope;
    }
    return round;
}

std::vector<const Trail::Step*> Trail::visits_to(const Execution& instance, std::string_view node_id) const {
    const Node* own = instance.process->find(node_id);
    const auto candidates = by_node_.find(own ? drawn_id(*own) : node_id);
    if (candidates == by_node_.end()) return {};

    std::map<int, const Step*> latest;
    for (const Step* step : candidates->second) {
        if (step->round || step->node != &entry_of(*step->node) || (own && step->instance_id != instance.id)) continue;
        latest[round_around(*step, instance)] = step;
    }
    std::vector<const Step*> visits;
    for (const auto& [round, step] : latest) {
        const bool in_reach = round == 0 || (round > 0 && find(round)->state == State::Open);
        const bool is_arrival = step->node->is_join() && !step->firing && step->holder;
        if (in_reach && !step->undone && step->state != State::Cancelled && !is_arrival && !step->node->attached_to) {
            visits.push_back(step);
        }
    }
    return visits;
}

bool Trail::is_passed(const Execution& instance, std::string_view node_id) const {
    const std::vector<const Step*> visits = visits_to(instance, node_id);
    if (visits.empty()) return false;
    const std::vector<const Step*>& at_node = by_node_.at(drawn_id(*visits.front()->node));
    return std::none_of(at_node.begin(), at_node.end(), [&](const Step* step) {
        return step->state == State::Open && round_around(*step, instance) >= 0;
    });
}

}  // namespace sluice::runtime
