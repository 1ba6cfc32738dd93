#include "runtime/commands/executions.h"

#include "runtime/approvals/holds.h"
#include "runtime/behaviours/ad_hoc.h"
#include "runtime/behaviours/behaviour.h"
#include "runtime/behaviours/conditions.h"
#include "runtime/behaviours/events.h"
#include "runtime/interpreter/flow.h"
#include "runtime/rewind/drawn.h"

namespace sluice::runtime {
namespace {

/// A reply may overtake the work that it answers.
void keep_trigger(Run& run, const Execution& token) { run.edit(token).triggered = true; }

Behaviour::Action trigger_of(const Root& root, const Execution& token) {
    const auto is_leaving = [](const Job& job) { return job.handler == handlers::leave; };
    if (token.node && token.visit.open && !token.loop_root && !root.jobs.first_where(token.id, is_leaving)) {
        if (token.node->triggerable && !token.triggered) return token.visit.start ? take_trigger : keep_trigger;
        const Behaviour::Action action = is_ad_hoc(token) ? complete_ad_hoc : behaviour_of(token.node->kind).trigger;
        if (action && token.visit.start) return action;
    }
    if (token.node && token.node->kind == Kind::ChainWait) {
        fail(Fault::Conflict, "'{}' waits for its asyncCallback, which a trigger cannot replace", token.activity_id);
    }
    fail(Fault::Conflict, "The execution '{}' is not waiting for a trigger", token.id);
}

Behaviour::Action receiver_of(const Root& root, const Execution& execution, std::string_view type,
                              std::string_view name) {
    const auto matches = [&](const Subscription& each) { return each.type == type && each.name == name; };
    if (!root.subscriptions.first_where(execution.id, matches)) {
        fail(Fault::Conflict, "The execution '{}' has no subscription to a {} named '{}'", execution.id, type, name);
    }
    return fire_event;
}

}  // namespace

std::optional<Execution> deliver(Command& command, const Id& execution_id, const Delivery& delivery) {
    const Found<Execution> found = command.execution(execution_id);
    const Execution& execution = found.row;
    const auto ends_hold = [&](const Subscription& each) { return resumes(each) && each.name == delivery.name; };
    if (delivery.form == Delivery::Form::Message && found.root.subscriptions.first_where(execution.id, ends_hold)) {
        Run run(command, found);
        set_variables(run, execution, delivery.variables);
        release(run, execution, fmt::format("The message '{}' has come", delivery.name));
        return execution.gone ? std::nullopt : std::optional(execution);
    }
    require_active(execution, "deliver to the execution");
    const std::string_view type = delivery.form == Delivery::Form::Message ? "message" : "signal";
    const Behaviour::Action action = delivery.form == Delivery::Form::Trigger
                                         ? trigger_of(found.root, execution)
                                         : receiver_of(found.root, execution, type, delivery.name);
    Run run(command, found);
    take_payload(run, execution, delivery.variables);
    for (const auto& [name, value] : delivery.transients) set_transient(run, execution, name, value);
    action(run, execution);
    run.drain();
    return execution.gone ? std::nullopt : std::optional(execution);
}

std::optional<Execution> deliver(Engine& engine, Caller caller, const Id& execution_id, const Delivery& delivery) {
    return engine.run(std::move(caller), [&](Command& command) { return deliver(command, execution_id, delivery); });
}

void broadcast(Engine& engine, Caller caller, const Notice& signal) {
    engine.run(std::move(caller), [&](Command& command) { signal_everyone(command, signal, nullptr); });
}

void evaluate_conditions(Engine& engine, Caller caller, const Id& instance_id) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        require_active(found.row, "evaluate conditions");
        Run run(command, found);
        evaluate_conditions(run, found.row);
        run.drain();
    });
}

void start_ad_hoc_activity(Engine& engine, Caller caller, const Id& instance_id, const std::string& node_id) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        require_active(found.row, "start an activity");
        const Node& activity = entry_of(require_node(*found.row.process, node_id));
        Run run(command, found);
        for (const Execution* scope : run.root.subtree(found.row)) {
            if (scope->node != activity.parent || !is_ad_hoc(*scope) || !scope->visit.start) continue;
            start_ad_hoc_activity(run, *scope, activity);
            return run.drain();
        }
        fail(Fault::Conflict, "'{}' is not in an ad-hoc sub-process that is running", node_id);
    });
}

}  // namespace sluice::runtime
