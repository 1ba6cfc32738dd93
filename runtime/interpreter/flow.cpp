#include "runtime/interpreter/flow.h"

#include "bpmn/model/approval.h"
#include "runtime/approvals/holds.h"
#include "runtime/behaviours/behaviour.h"
#include "runtime/behaviours/compensation.h"
#include "runtime/behaviours/errors.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/loops.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/delegates/delegates.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/jobs.h"

namespace sluice::runtime {
namespace {

using bpmn::SequenceFlow;

/// From now on the token counts as on its way to the flow's target, which is what an inclusive join asks.
void send(Run& run, const Execution& token, const SequenceFlow& flow) {
    place(run, token, *flow.target);
    run.plan(
        [&flow](Run& running, const Execution& moving) {
            for (const std::string_view event : {"start", "take", "end"})
                notify(running, flow.listeners, moving, event, &flow);
            arrive(running, moving, *flow.target, {record_passage(running, moving, flow)});
            running.plan(enter, moving);
        },
        token);
}

std::vector<const SequenceFlow*> choose_flows(Run& run, const Execution& token) {
    const Node& node = *token.node;
    if (node.kind == Kind::ParallelGateway || node.kind == Kind::EventGateway) return node.outgoing;
    std::vector<const SequenceFlow*> chosen;
    for (const SequenceFlow* flow : node.outgoing) {
        const bool only_way = node.outgoing.size() == 1 && skipping_applies(run, flow->skip, token);
        if (only_way || is_open(run, *flow, token)) chosen.push_back(flow);
    }
    if (chosen.empty() && node.default_flow) chosen.push_back(node.default_flow);
    if (chosen.empty() && !node.outgoing.empty()) {
        fail(Fault::Execution, "No outgoing sequence flow of element '{}' could be selected for continuing the process",
             node.id);
    }
    return chosen;
}

}  // namespace

void enter(Run& run, const Execution& token) {
    const Node& node = *token.node;
    // Flowable takes any top-level node that nothing leads to for the start of the process.
    if (node.incoming.empty() && !node.parent) {
        notify(run, token.process->listeners, run.root.instance_of(token), "start");
    }
    if (node.rules) apply_rules(run, token);
    if (token.gone) return;
    if (node.loop) return begin_loop(run, token);
    begin_or_schedule(run, node.kind == Kind::SubProcess ? replace(run, token) : token);
}

void begin_or_schedule(Run& run, const Execution& token) {
    if (token.node->kind == Kind::SubProcess) run.edit(token).scope = true;
    if (const auto prepare = behaviour_of(token.node->kind).prepare) prepare(run, token);
    token.node->async || token.suspended ? schedule_continuation(run, token) : begin(run, token);
}

void begin(Run& run, const Execution& token) {
    const Node& node = *token.node;
    run.edit(token).active = true;
    show_visit(run, token);
    notify(run, node.listeners, token, "start");
    // A multi-instance activity has its boundary events once, not in each round.
    const std::vector<const Execution*> events =
        node.loop ? std::vector<const Execution*>() : attach_events(run, token);
    try {
        behaviour_of(node.kind).enter(run, token);
    } catch (const Error& failure) {
        if (!raise_as_error(run, token, failure)) throw;
    }
    arm_events(run, events);
}

void resume(Run& run, const Execution& token) {
    token.node->loop && !is_round(run.root, token) ? enter(run, token) : begin(run, token);
}

void finish_work(Run& run, const Execution& token) {
    if (token.node->triggerable && !token.triggered) return;
    if (!token.triggered) return complete(run, token);
    run.edit(token).triggered = false;
    take_trigger(run, token);
}

void take_trigger(Run& run, const Execution& token) {
    try {
        if (token.node->kind == Kind::DelegateTask) trigger_delegate_task(run, token);
    } catch (const Error& failure) {
        if (!raise_as_error(run, token, failure)) throw;
        return;
    }
    complete(run, token);
}

void complete(Run& run, const Execution& token) {
    if (token.node->compensation_event) make_compensable(run, token);
    is_round(run.root, token) ? finish_round(run, token) : run.plan(leave, token);
}

void leave(Run& run, const Execution& token) {
    discard_children(run, token, Ending::cancellation());
    if (!token.node->async_leave) return leave_now(run, token);
    Job job = new_job(run, token, handlers::leave);
    job.exclusive = token.node->exclusive_leave;
    add_job(run.root, std::move(job));
}

void leave_now(Run& run, const Execution& token) {
    const Node& node = *token.node;
    if (node.for_compensation) return end_token(run, token);
    if (node.attached_to && !node.is_event(bpmn::Event::Trigger::Cancel)) notify(run, node.listeners, token, "start");
    // A multi-instance activity has run its listeners while its counters were still there.
    if (!node.loop) notify(run, node.listeners, token, "end");
    close_visit(run, token);

    const std::vector<const SequenceFlow*> flows = choose_flows(run, token);
    if (flows.empty()) return run.plan(end_token, token);
    for (const SequenceFlow* flow : flows) {
        send(run, flow == flows.front() ? token : carry_on(run, token, *run.root.parent_of(token)), *flow);
    }
}

void leave_by(Run& run, const Execution& token, const SequenceFlow& flow) {
    close_visit(run, token);
    run.plan([&flow](Run& running, const Execution& leaving) { send(running, leaving, flow); }, token);
}

bool is_open(Run& run, const SequenceFlow& flow, const Execution& token) {
    if (const bpmn::Approval* approval = bpmn::approval_of(*flow.source); approval && approval->on_reject == &flow)
        return false;
    if (skipping_applies(run, flow.skip, token)) return evaluate_flag(run, flow.skip, token, "skip expression");
    if (&flow == flow.source->default_flow) return false;
    return !flow.condition || evaluate_flag(run, flow.condition, token, "condition");
}

}  // namespace sluice::runtime
