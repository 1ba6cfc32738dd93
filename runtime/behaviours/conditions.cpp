#include "runtime/behaviours/conditions.h"

#include <algorithm>

#include "runtime/behaviours/events.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::runtime {

using bpmn::Event;

void evaluate_conditions(Run& run, const Execution& instance) {
    for (const Execution* execution : run.root.subtree(instance)) {
        if (execution->gone || execution->event_scope || !(execution->is_instance() || execution->visit.start))
            continue;
        if (execution->node && execution->node->is_event(Event::Trigger::Conditional))
            run.plan(trigger_event, *execution);
        if (!execution->scope) continue;
        for (const Node* start : handler_starts(*execution)) {
            if (!start->is_event(Event::Trigger::Conditional)) continue;
            const bpmn::Expression& condition = start->as<Event>().condition;
            if (!condition || evaluate_flag(run, condition, *execution, "condition"))
                start_handler(run, *execution, *start);
        }
    }
}

void tell_variable_watchers(Run& run) {
    const std::vector<Run::Change> changes = std::exchange(run.changes, {});
    if (changes.empty()) return;
    for (const Subscription* watch : run.root.subscriptions.all()) {
        if (watch->type != "variable") continue;
        const Execution& execution = *run.root.executions.find(watch->execution_id);
        const auto& event = execution.node->as<Event>();
        const auto concerns = [&](const Run::Change& change) {
            return change.instance_id == watch->instance_id && change.name == watch->name &&
                   (change.created ? event.on_create : event.on_update);
        };
        if (std::any_of(changes.begin(), changes.end(), concerns)) run.plan(fire_event, execution);
    }
}

}  // namespace sluice::runtime
