#include "runtime/interpreter/flow.h"

#include "runtime/behaviours/behaviour.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/loops.h"
#include "runtime/behaviours/scopes.h"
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
                notify(running, flow.listeners, moving, event);
            arrive(running, moving, *flow.target, {record_passage(running, moving, flow)});
            running.plan(enter, moving);
        },
        token);
}

std::vector<const SequenceFlow*> choose_flows(Run& run, const Execution& token) {
    const Node& node = *token.node;
    if (node.kind == Kind::ParallelGateway) return node.outgoing;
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
    if (node.incoming.empty() && !node.parent)
        notify(run, token.process->listeners, run.root.instance_of(token), "start");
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
    behaviour_of(node.kind).enter(run, token);
    arm_events(run, events);
}

void complete(Run& run, const Execution& token) {
    is_round(run.root, token) ? finish_round(run, token) : run.plan(leave, token);
}

void leave(Run& run, const Execution& token) {
    discard_children(run, token, Ending::cancellation());
    if (token.node->attached_to) notify(run, token.node->listeners, token, "start");
    notify(run, token.node->listeners, token, "end");
    go_on(run, token);
}

void go_on(Run& run, const Execution& token) {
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
    if (skipping_applies(run, flow.skip, token)) return evaluate_flag(run, flow.skip, token, "skip expression");
    if (&flow == flow.source->default_flow) return false;
    return !flow.condition || evaluate_flag(run, flow.condition, token, "condition");
}

}  // namespace sluice::runtime
