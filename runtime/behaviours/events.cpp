#include "runtime/behaviours/events.h"

#include "runtime/behaviours/timers.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"

namespace sluice::runtime {
namespace {

using bpmn::Event;

[[noreturn]] void refuse(const Node& node) {
    const auto& event = node.as<Event>();
    throw FinalFailure(fmt::format("'{}' (line {}) is an event of a kind that Sluice cannot run here: {}", node.id,
                                   node.line, event.definition.empty() ? subscription_type(event) : event.definition));
}

void subscribe(Run& run, const Execution& execution, const Event& event) {
    Subscription subscription;
    subscription.id = run.command.new_id();
    subscription.type = subscription_type(event);
    subscription.name = evaluate_text(run, event.name, execution).value_or("");
    subscription.activity_id = execution.activity_id;
    subscription.tenant = execution.tenant;
    if (event.instance_scoped) subscription.configuration = R"({"scope":"processInstance"})";
    subscription.execution_id = execution.id;
    subscription.instance_id = execution.instance_id;
    subscription.definition_id = execution.definition_id;
    subscription.create_time = run.command.now();
    run.root.subscriptions.insert(std::move(subscription));
}

/// Each wait of a boundary event is a visit of its own.
void await_again(Run& run, const Execution& boundary) {
    arrive(run, boundary, *boundary.node, boundary.visit.causes);
    show_visit(run, boundary);
}

void fire_boundary_event(Run& run, const Execution& boundary) {
    const Execution& activity = *run.root.parent_of(boundary);
    const Execution& token = carry_on(run, boundary, *run.root.parent_of(activity));
    if (boundary.node->as<Event>().interrupting) {
        discard(run, activity,
                Ending::cancellation(fmt::format("boundary event ({})", boundary.activity_id), boundary.node));
    } else {
        await_again(run, boundary);
    }
    run.plan(leave, token);
}

}  // namespace

std::string_view subscription_type(const Event& event) {
    return event.trigger == Event::Trigger::Message ? "message" : "signal";
}

std::vector<const Execution*> attach_events(Run& run, const Execution& activity) {
    std::vector<const Execution*> events;
    for (const Node* node : activity.node->boundary_events) {
        Execution& event = spawn(run, activity);
        event.visit.scope = activity.visit.scope;
        arrive(run, event, *node, {activity.visit.number});
        show_visit(run, event);
        events.push_back(&event);
    }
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
        case Event::Trigger::Timer:
            return set_timer(run.root, new_job(run, execution, handlers::timer), node,
                             evaluate(run, event.timer.value, execution));
        case Event::Trigger::Message:
        case Event::Trigger::Signal: return subscribe(run, execution, event);
        case Event::Trigger::None:
        case Event::Trigger::Other: refuse(node);
    }
}

void fire_event(Run& run, const Execution& execution) {
    if (is_boundary(run.root, execution)) return fire_boundary_event(run, execution);
    for (const Job* job : run.root.jobs.of(execution.id)) run.root.jobs.remove(*job);
    for (const Subscription* each : run.root.subscriptions.of(execution.id)) run.root.subscriptions.remove(*each);
    complete(run, execution);
}

void throw_event(Run& run, const Execution& token) {
    if (token.node->as<Event>().trigger != Event::Trigger::None) refuse(*token.node);
    complete(run, token);
}

}  // namespace sluice::runtime
