#include "runtime/rewind/rewind.h"

#include "runtime/behaviours/ad_hoc.h"
#include "runtime/behaviours/call_activity.h"
#include "runtime/behaviours/compensation.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/gateways.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/commands/definitions.h"
#include "runtime/interpreter/variables.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

using Step = Trail::Step;

/// Finds the execution that holds the tokens of a scope, and reopens closed scopes on the way.
class Containers {
public:
    Containers(Run& run, const Trail& trail, Undoing& undoing) : run_(run), trail_(trail), undoing_(undoing) {}

    const Execution& of(int scope) {
        if (scope == 0) return *run_.root.executions.find(run_.root.id);
        if (const auto known = reopened_.find(scope); known != reopened_.end()) return *known->second;
        const Step& step = *trail_.find(scope);
        if (step.state != Trail::State::Open) return *(reopened_[scope] = &reopen(step));
        if (step.node->kind != Kind::CallActivity || step.loop) return *step.holder;
        const Execution* called =
            run_.root.executions.first_where(step.holder->id, std::mem_fn(&Execution::is_instance));
        if (!called) fail(Fault::Conflict, "The process that '{}' called has been deleted", step.node->id);
        return *called;
    }

    /// Comes last, since the events' expressions may read the variables that were put back.
    void arm_boundary_events() {
        for (const Execution* activity : activities_) arm_events(run_, attach_events(run_, *activity));
    }

private:
    /// An instance that has ended stays so in history; a new one takes over its variables.
    const Execution& reopen(const Step& step) {
        const Execution& activity = open_activity(run_, of(step.scope), *step.node, step.causes);
        if (!keeps_activities(activity.history)) {
            fail(Fault::Conflict,
                 "Cannot rewind into '{}': it has ended, and the history level keeps none of its variables; rewind to "
                 "its start instead",
                 step.node->id);
        }
        undoing_.resumed.emplace_back(step.number, activity.visit.number);
        activities_.push_back(&activity);
        restore_variables(activity, step.instance_id, step.execution_id);
        if (step.node->kind != Kind::CallActivity) return activity;

        const Definition definition =
            require_definition(run_.command.catalogue(), trail_.definition_of(step.called_id));
        const Execution& called = open_called_instance(run_, activity, definition);
        choose_start(run_, called);
        restore_variables(called, step.called_id, step.called_id);
        return called;
    }

    void restore_variables(const Execution& holder, const Id& instance_id, const Id& execution_id) {
        for (Variable& variable : store::past_variables(run_.command.database(), instance_id, execution_id)) {
            set_variable(run_, holder, variable.name, std::move(variable.value), Reach::Local);
        }
    }

    Run& run_;
    const Trail& trail_;
    Undoing& undoing_;
    std::map<int, const Execution*> reopened_;
    std::vector<const Execution*> activities_;
};

}  // namespace

Trail read_trail(Run& run) {
    std::vector<Pack> packs = store::load_past(run.command.database(), run.root.id);
    // A delegate may ask for a move after the command has taken steps of its own.
    for (const auto& [id, pack] : run.root.closed.packs) packs.push_back(pack);
    return {run.command.engine(), run.root, packs};
}

void cancel_for_move(Run& run, const Execution& execution, const std::string& targets) {
    if (execution.gone) return;
    if (execution.node->kind == Kind::SubProcess && !execution.loop_root) {
        for (const Execution* child : run.root.executions.of(execution.id)) cancel_for_move(run, *child, targets);
    }
    discard_children(run, execution, Ending::cancellation("Change parent activity to " + targets));
    discard(run, execution, Ending::cancellation("Change activity to " + targets));
}

void apply_rewind(Run& run, const Trail& trail, const RewindPlan& plan, const std::string& targets) {
    std::vector<const Execution*> deserted;
    for (const int number : plan.undone) {
        const Step& step = *trail.find(number);
        if (step.state == Trail::State::Completed && step.node && run.root.subscriptions.size() > 0) {
            forget_compensable(run, step.instance_id, *step.node);
        }
        const Execution* holder = step.holder;
        if (!holder || holder->gone) continue;
        deserted.push_back(run.root.parent_of(*holder));
        cancel_for_move(run, *holder, targets);
    }

    Undoing undoing{{plan.undone.begin(), plan.undone.end()}};
    Containers containers(run, trail, undoing);
    for (const Step* arrival : plan.parked) {
        Execution& token = spawn(run, containers.of(arrival->scope));
        park(run, token, *arrival->node, arrival->number);
        if (arrival->loss) token.visit.type = visit_types::loss;
    }
    for (const Step* step : plan.restarts) {
        const Execution& container = containers.of(step->scope);
        // An interrupting event sub-process that is now undone had stopped the others from waiting.
        if (container.scope) listen_for_handlers(run, container);
        step->firing ? pass_join(run, spawn(run, container), *step->node, step->causes)
                     : void(launch_moved(run, container, *step->node, step->causes));
    }
    containers.arm_boundary_events();
    run.root.pack_of(containers.of(0)).undoing = std::move(undoing);

    // A token that an earlier move put into another scope may have been the last one there.
    for (const Execution* scope : deserted) {
        // A finished sub-process that is being compensated holds tokens without being marked as a scope.
        const bool holds_tokens = scope->scope || (scope->node->kind == Kind::SubProcess && !scope->loop_root);
        if (!scope->gone && holds_tokens && !is_ad_hoc(*scope)) end_scope_if_empty(run, *scope);
    }
}

}  // namespace sluice::runtime
