#include "runtime/rewind/plan.h"

#include <algorithm>

#include "runtime/behaviours/gateways.h"

namespace sluice::runtime {
namespace {

using Step = Trail::Step;
using State = Trail::State;

/// Whether the token of its activity really went this way. Any other boundary event only waits, or branches off.
bool carries_token(const Step& effect) {
    if (!effect.node || !effect.node->attached_to) return true;
    return effect.state == State::Completed && effect.node->as<bpmn::Event>().interrupting;
}

class Planner {
public:
    explicit Planner(const Trail& trail) : trail_(trail) {}

    RewindPlan plan(const std::vector<const Step*>& targets) {
        for (const Step* target : targets) undo_after(*target);
        for (const Step* target : targets) {
            if (!undone(target->number)) reopen_around(*target);
        }
        for (const Step* target : targets) {
            if (!undone(target->number)) restart(*target);
        }
        for (const auto& [number, step] : trail_.steps()) {
            if (!is_loose_end(step)) continue;
            if (step.state == State::Cancelled) {
                restart(step);
            } else if (step.node->is_join() && !step.firing) {
                plan_.parked.push_back(&step);
            }
        }
        std::erase_if(plan_.reopened, [&](int scope) { return undone(scope); });
        return std::move(plan_);
    }

private:
    [[nodiscard]] bool undone(int number) const { return plan_.undone.contains(number); }

    void undo(std::vector<int> pending) {
        while (!pending.empty()) {
            const Step& step = *trail_.find(pending.back());
            pending.pop_back();
            if (plan_.undone.insert(step.number).second)
                pending.insert(pending.end(), step.effects.begin(), step.effects.end());
        }
    }

    void undo_after(const Step& step) { undo(step.effects); }

    void restart(const Step& step) {
        undo({step.number});
        plan_.restarts.push_back(&step);
        continued_.insert(step.causes.begin(), step.causes.end());
    }

    /// What followed a closed scope is downstream of everything in it.
    void reopen_around(const Step& step) {
        for (const Step* scope = trail_.find(step.scope); scope; scope = trail_.find(scope->scope)) {
            if (scope->state == State::Open || !plan_.reopened.insert(scope->number).second) continue;
            for (const int number : scope->effects) {
                const Step& effect = *trail_.find(number);
                if (effect.scope != scope->number && carries_token(effect)) undo({number});
            }
        }
    }

    /// The events behind an event-based gateway are each caused by a flow from the gateway's visit.
    [[nodiscard]] bool has_lost_race(const Step& step) const {
        const Step* flow = race_of(*step.node) && step.causes.size() == 1 ? trail_.find(step.causes.front()) : nullptr;
        const Step* gateway =
            flow && !flow->node && !flow->causes.empty() ? trail_.find(flow->causes.front()) : nullptr;
        if (!gateway) return false;
        for (const int other_flow : gateway->effects) {
            for (const int rival : trail_.find(other_flow)->effects) {
                if (trail_.find(rival)->state == State::Completed) return true;
            }
        }
        return false;
    }

    /// Whether a token was at this visit which, after the rewind, would be nowhere.
    [[nodiscard]] bool is_loose_end(const Step& step) const {
        if (step.undone || undone(step.number) || step.holder || !step.node || step.node->attached_to) return false;
        if (continued_.contains(step.number) || plan_.reopened.contains(step.number)) return false;
        const Step* scope = trail_.find(step.scope);
        const bool reopened = plan_.reopened.contains(step.scope);
        if (undone(step.scope) || (step.scope != 0 && !reopened && (!scope || scope->state != State::Open)))
            return false;

        if (has_lost_race(step)) return false;

        bool lost_its_way = reopened;
        for (const int number : step.effects) {
            const Step& effect = *trail_.find(number);
            if (effect.scope == step.number || !carries_token(effect)) continue;
            if (!undone(number)) return false;
            lost_its_way = true;
        }
        return lost_its_way;
    }

    const Trail& trail_;
    RewindPlan plan_;
    /// The visits that lead to a restart.
    std::set<int> continued_;
};

}  // namespace

RewindPlan plan_rewind(const Trail& trail, const std::vector<const Step*>& targets) {
    return Planner(trail).plan(targets);
}

RewindPlan plan_undoing_all(const Trail& trail) {
    RewindPlan plan;
    for (const auto& [number, step] : trail.steps()) {
        if (!step.undone) plan.undone.insert(number);
    }
    return plan;
}

std::vector<const Step*> other_branches(const Trail& trail, const RewindPlan& plan, const Execution& instance) {
    const auto upstream = [&](std::vector<int> pending, const std::set<int>& stop) {
        std::set<int> found;
        while (!pending.empty()) {
            const Step* step = trail.find(pending.back());
            pending.pop_back();
            if (step && !stop.contains(step->number) && found.insert(step->number).second) {
                pending.insert(pending.end(), step->causes.begin(), step->causes.end());
            }
        }
        return found;
    };
    std::vector<int> targets;
    std::vector<int> tokens;
    targets.reserve(plan.restarts.size());
    for (const Step* step : plan.restarts) targets.push_back(step->number);
    for (const auto& [number, step] : trail.steps()) {
        const bool running = step.state == State::Open && !step.node->attached_to && step.instance_id == instance.id;
        if (running && !plan.undone.contains(number)) tokens.push_back(number);
    }

    // A branch begins with a flow that leaves the path to the targets.
    const std::set<int> shared = upstream(targets, {});
    std::vector<const Step*> firsts;
    for (const int number : upstream(tokens, shared)) {
        const Step& flow = *trail.find(number);
        if (flow.node || flow.causes.empty() || !shared.contains(flow.causes.front())) continue;
        for (const int effect : flow.effects) {
            if (trail.find(effect)->node) firsts.push_back(trail.find(effect));
        }
    }
    return firsts;
}

}  // namespace sluice::runtime
