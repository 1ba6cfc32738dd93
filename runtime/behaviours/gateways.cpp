#include "runtime/behaviours/gateways.h"

#include <algorithm>

#include "bpmn/model/approval.h"
#include "runtime/interpreter/flow.h"

namespace sluice::runtime {
namespace {

using Tokens = std::vector<const Execution*>;

void arrive_at_join(Run& run, const Execution& token) {
    close_visit(run, token);
    run.edit(token).active = false;
}

Tokens parked_with(const Root& root, const Execution& token) {
    Tokens parked = root.executions.of(token.parent_id);
    std::erase_if(parked, [&](const Execution* other) { return other->node != token.node || !is_parked(*other); });
    return parked;
}

void fire(Run& run, const Execution& token, const Tokens& parked) {
    std::vector<int> arrivals;
    for (const Execution* arrival : parked) {
        arrivals.push_back(arrival->visit.number);
        if (arrival != &token) discard(run, *arrival);
    }
    pass_join(run, token, *token.node, std::move(arrivals));
}

/// Flowable holds an asynchronous inclusive gateway until its jobs in the instance's other rounds have run too.
bool awaits_other_job(const Root& root, const Execution& token) {
    if (!token.node->async) return false;
    const Tokens others = root.subtree(root.instance_of(token));
    return std::any_of(others.begin(), others.end(),
                       [&](const Execution* other) { return other->node == token.node && other->active; });
}

void fire_if_unreachable(Run& run, const Execution& token) {
    if (awaits_other_job(run.root, token)) return;
    const Node& join = *token.node;
    const auto may_come = [&](const Execution& other) {
        if (!is_token(run.root, other)) return false;
        return other.node == &join ? !is_parked(other) : join.upstream[other.node->index];
    };
    if (!run.root.executions.first_where(token.parent_id, may_come)) fire(run, token, parked_with(run.root, token));
}

}  // namespace

void enter_exclusive_gateway(Run& run, const Execution& token) {
    const Node& gateway = *token.node;
    // Document order decides when several conditions hold, as it does in Flowable.
    for (const bpmn::SequenceFlow* flow : gateway.outgoing) {
        if (is_open(run, *flow, token)) return leave_by(run, token, *flow);
    }
    if (!gateway.default_flow) {
        fail(Fault::Execution,
             "No outgoing sequence flow of the exclusive gateway '{}' could be selected: "
             "expected a true condition or a default flow, found neither",
             gateway.id);
    }
    leave_by(run, token, *gateway.default_flow);
}

void enter_parallel_gateway(Run& run, const Execution& token) {
    const std::size_t expected = token.node->incoming.size();
    if (expected <= 1) return run.plan(leave, token);
    arrive_at_join(run, token);
    if (bpmn::tolerant_join_of(*token.node)) return;
    const Tokens parked = parked_with(run.root, token);
    if (parked.size() >= expected) fire(run, token, parked);
}

void enter_inclusive_gateway(Run& run, const Execution& token) {
    arrive_at_join(run, token);
    fire_if_unreachable(run, token);
}

void fire_ready_inclusive_joins(Run& run) {
    if (!run.root.uses(&bpmn::Process::has_inclusive_gateway)) return;
    for (const Execution* token : run.root.executions.all()) {
        if (!token->gone && !token->suspended && is_parked(*token) && token->node->kind == Kind::InclusiveGateway) {
            fire_if_unreachable(run, *token);
        }
    }
}

void enter_event_gateway(Run& run, const Execution& token) { run.plan(leave, token); }

const Node* race_of(const Node& node) {
    // BPMN allows such an event one incoming flow. Of several, Flowable looks at the first.
    const Node* source = node.incoming.empty() ? nullptr : node.incoming.front()->source;
    return source && source->kind == Kind::EventGateway ? source : nullptr;
}

void win_race(Run& run, const Execution& winner) {
    const Node* gateway = race_of(*winner.node);
    if (!gateway) return;
    std::set<const Node*> rivals;
    for (const bpmn::SequenceFlow* flow : gateway->outgoing) rivals.insert(flow->target);
    rivals.erase(winner.node);
    for (const Execution* rival : run.root.executions.of(winner.parent_id)) {
        if (rivals.erase(rival->node) > 0) {
            discard(run, *rival, Ending::cancellation("event based gateway cancel"));
        }
    }
}

void park(Run& run, const Execution& token, const Node& join, int arrival) {
    place(run, token, join);
    run.edit(token).visit.number = arrival;
    run.edit(token).active = false;
}

void pass_join(Run& run, const Execution& token, const Node& join, std::vector<int> arrivals) {
    arrive(run, token, join, std::move(arrivals));
    run.edit(token).visit.type = visit_types::firing;
    run.plan(leave, token);
}

}  // namespace sluice::runtime
