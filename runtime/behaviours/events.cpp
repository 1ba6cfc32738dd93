#include "runtime/behaviours/events.h"

#include "runtime/behaviours/aggregation.h"
#include "runtime/behaviours/behaviour.h"
#include "runtime/behaviours/gateways.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/behaviours/timers.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/mappings.h"

namespace sluice::runtime {
namespace {

using bpmn::Event;
using Trigger = Event::Trigger;

void subscribe(Run& run, const Execution& execution, const Event& event) {
    Subscription subscription = new_subscription(run, execution, subscription_type(event));
    subscription.name = evaluate_text(run, event.name, execution).value_or("");
    if (event.instance_scoped) subscription.configuration = R"({"scope":"processInstance"})";
    run.root.subscriptions.insert(std::move(subscription));
}

/// Cancels all that runs or waits in the scope, other than its own boundary events and the wait that has just ended.
/// Returns the visits that were cut short.
std::vector<int> interrupt(Run& run, const Execution& scope, const Node& start) {
    const Ending ending = Ending::cancellation(fmt::format("event subprocess({})", start.id), &start);
    std::vector<int> visits;
    const std::vector<const Execution*> children = run.root.executions.of(scope.id);
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
        if (is_boundary(run.root, **child)) continue;
        if (!(*child)->event_scope) visits.push_back((*child)->visit.number);
        if (!(*child)->event_scope || (*child)->node != &start) discard(run, **child, ending);
        unsubscribe(run, **child);
    }
    return visits;
}

void pass_start(Run& run, const Execution& token) {
    show_visit(run, token);
    notify(run, token.node->listeners, token, "start");
    run.plan(leave, token);
}

}  // namespace

std::string_view subscription_type(const Event& event) {
    if (event.trigger == Trigger::Variable) return "variable";
    return event.trigger == Trigger::Message ? "message" : "signal";
}

Subscription new_subscription(Run& run, const Execution& execution, std::string_view type) {
    Subscription subscription;
    subscription.id = run.command.new_id();
    subscription.type = type;
    subscription.activity_id = execution.activity_id;
    subscription.tenant = execution.tenant;
    subscription.execution_id = execution.id;
    subscription.instance_id = execution.instance_id;
    subscription.definition_id = execution.definition_id;
    subscription.create_time = run.command.now();
    return subscription;
}

const Execution& attach_event(Run& run, const Execution& activity, const Node& event) {
    Execution& holder = spawn(run, activity);
    holder.visit.scope = activity.visit.scope;
    arrive(run, holder, event, {activity.visit.number});
    show_visit(run, holder);
    return holder;
}

std::vector<const Execution*> attach_events(Run& run, const Execution& activity) {
    std::vector<const Execution*> events;
    events.reserve(activity.node->boundary_events.size());
    for (const Node* node : activity.node->boundary_events) events.push_back(&attach_event(run, activity, *node));
    return events;
}

void arm_events(Run& run, const std::vector<const Execution*>& events) {
    for (const Execution* event : events) {
        if (!event->gone) await_event(run, *event);
    }
}

void await_event(Run& run, const Execution& execution) {
    const Node& node = *execution.node;
    const auto& event = node.as<Event>();
    switch (event.trigger) {
        case Trigger::Timer:
            return set_timer(run.root, new_job(run, execution, handlers::timer), node,
                             evaluate(run, event.timer.value, execution), evaluate(run, event.timer.zone, execution));
        case Trigger::Message:
        case Trigger::Signal:
        case Trigger::Variable: return subscribe(run, execution, event);
        case Trigger::Link: return complete(run, execution);
        case Trigger::Other: cannot_run(node, event.definition);
        default: break;  // A throw or a request looks for these itself.
    }
}

const Execution& fire_boundary_event(Run& run, const Execution& boundary) {
    const Execution& activity = *run.root.parent_of(boundary);
    const Execution& token = carry_on(run, boundary, *run.root.parent_of(activity));
    if (boundary.node->as<Event>().interrupting) {
        if (activity.loop_root) withdraw_overviews(run, activity);
        discard(run, activity,
                Ending::cancellation(fmt::format("boundary event ({})", boundary.activity_id), boundary.node));
    } else {
        // Each wait of a boundary event is a visit of its own.
        arrive(run, boundary, *boundary.node, boundary.visit.causes);
        show_visit(run, boundary);
    }
    run.plan(leave, token);
    return token;
}

void fire_event(Run& run, const Execution& execution) {
    if (is_boundary(run.root, execution)) return void(fire_boundary_event(run, execution));
    if (execution.event_scope) return void(start_handler(run, *run.root.parent_of(execution), *execution.node));
    for (const Job* job : run.root.jobs.of(execution.id)) run.root.jobs.remove(*job);
    unsubscribe(run, execution);
    win_race(run, execution);
    complete(run, execution);
}

void take_payload(Run& run, const Execution& execution, const NamedValues& payload) {
    const auto* event = execution.node ? std::get_if<Event>(&execution.node->details) : nullptr;
    event && !event->inputs.empty() ? map_offered(run, event->inputs, payload, execution)
                                    : set_variables(run, execution, payload);
}

void trigger_event(Run& run, const Execution& execution) {
    const bpmn::Expression& condition = execution.node->as<Event>().condition;
    if (!condition || evaluate_flag(run, condition, execution, "condition")) fire_event(run, execution);
}

std::vector<const Node*> handler_starts(const Execution& scope) {
    std::vector<const Node*> starts;
    for (const Node* handler : (scope.is_instance() ? scope.process->scope : scope.node->scope).event_sub_processes) {
        if (handler->kind == Kind::Unsupported) {
            cannot_run(*handler, handler->as<bpmn::Unsupported>().what);
        }
        for (const Node* node : handler->scope.nodes) {
            if (node->kind == Kind::StartEvent) starts.push_back(node);
        }
    }
    return starts;
}

void listen_for_handlers(Run& run, const Execution& scope) {
    for (const Node* start : handler_starts(scope)) listen_for_handler(run, scope, *start);
}

void listen_for_handler(Run& run, const Execution& scope, const Node& start) {
    const Trigger trigger = start.as<Event>().trigger;
    if (trigger == Trigger::None || trigger == Trigger::Error || trigger == Trigger::Escalation ||
        trigger == Trigger::Conditional)
        return;
    const Execution* listener =
        run.root.executions.first_where(scope.id, [&](const Execution& child) { return child.node == &start; });
    // One that does not interrupt either still waits, or is a timer that has run out.
    if (listener && !start.as<Event>().interrupting) return;
    if (!listener) {
        Execution& made = spawn(run, scope);
        place(run, made, start);
        made.active = false;
        made.event_scope = true;
        listener = &made;
    }
    if (!run.root.jobs.first_of(listener->id) && !run.root.subscriptions.first_of(listener->id))
        await_event(run, *listener);
}

const Execution& start_handler(Run& run, const Execution& scope, const Node& start) {
    const auto& event = start.as<Event>();
    std::vector<int> causes{scope.visit.number};
    // In Flowable an escalation never interrupts here, whatever the model says.
    if (event.interrupting && event.trigger != Trigger::Escalation) causes = interrupt(run, scope, start);
    const Execution& handler = open_activity(run, scope, *start.parent, std::move(causes));
    const Execution& token = spawn(run, handler);
    arrive(run, token, start, {handler.visit.number});
    // Only for an escalation does Flowable run the listeners that entering any other node would.
    if (event.trigger == Trigger::Escalation) {
        if (scope.is_instance()) notify(run, scope.process->listeners, scope, "start");
        notify(run, start.parent->listeners, handler, "start");
    }
    const bool thrown_within = event.trigger == Trigger::Escalation || event.trigger == Trigger::Error;
    thrown_within ? run.plan(pass_start, token) : pass_start(run, token);
    return handler;
}

}  // namespace sluice::runtime
