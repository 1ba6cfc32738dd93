#include "runtime/approvals/rejection.h"

#include <re2/re2.h>

#include <algorithm>

#include "bpmn/analysis/flow_graph.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/endings.h"
#include "runtime/approvals/joins.h"
#include "runtime/approvals/people.h"
#include "runtime/behaviours/gateways.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"

namespace sluice::runtime {
namespace {

using bpmn::Join;
using bpmn::SequenceFlow;

/// Whether this very command has set `approved` to false. A value left by an earlier step says nothing of this one.
bool sets_approved_to_false(Run& run, const Task& task) {
    for (std::optional<Holder> at = task; at; at = at->outer(run.root)) {
        const std::optional<Value> value = get_variable(run, *at, approved_variable, Reach::Local);
        const Variable* stored = run.root.variables.first_of(at->id(), approved_variable);
        if (!value || (stored && !stored->touched && stored->value == *value)) continue;
        return to_lower(value->to_string()) == "false";
    }
    return false;
}

bool reads_approved(const SequenceFlow* flow) {
    static const RE2 word(R"(\bapproved\b)");
    return RE2::PartialMatch(flow->condition.source(), word);
}

/// The joins that the flow leaves would wait for its token for ever, or count their paths twice if it comes round
/// again. Returns the visits that this cuts short.
std::vector<int> abandon_joins(Run& run, const Execution& token, const SequenceFlow& flow) {
    std::vector<int> cut;
    if (token.node->rules->within.empty()) return cut;
    const bpmn::FlowGraph graph(*token.process, bpmn::FlowGraph::Paths::Flows);
    for (const Join* join : token.node->rules->within) {
        if (flow.target == join->gateway || join->between[flow.target->index]) break;
        const bool waits = !join->is_tolerant() && join->gateway->kind == Kind::ParallelGateway;
        if (!waits && !graph.reached_from(*flow.target, join->gateway)[join->fork->index]) continue;
        cancel_paths(run, *run.root.parent_of(token), *join, outcomes::skipped, cut, &token);
    }
    return cut;
}

void take_reject_flow(Run& run, const Execution& token, const SequenceFlow& flow) {
    discard_children(run, token, Ending::cancellation());
    notify(run, token.node->listeners, token, "end");
    close_visit(run, token, {false, std::string(outcomes::rejected)});
    if (std::vector<int> causes = abandon_joins(run, token, flow); !causes.empty()) {
        // A hidden visit ties the paths that were cut short to this one, so that a rewind to it brings them back.
        causes.push_back(token.visit.number);
        const Visit tie{.number = run.root.next_number(), .scope = token.visit.scope, .causes = std::move(causes)};
        run.root.pack_of(token).visits.push_back({tie, flow.id, token.id, run.command.now()});
        run.edit(token).visit.number = tie.number;
    }
    leave_by(run, token, flow);
}

/// One round's rejection is the whole activity's.
const Execution& whole_activity(Run& run, const Execution& token) {
    if (!is_round(run.root, token)) return token;
    close_visit(run, token, {false, std::string(outcomes::rejected)});
    const Execution& loop_root = *run.root.parent_of(token);
    discard_children(run, loop_root, Ending::cancellation("no longer needed"));
    return replace(run, loop_root);
}

}  // namespace

Verdict verdict_of_completion(Run& run, const Task& task) {
    const Execution* token = run.root.executions.find(task.execution_id);
    const bpmn::Approval* rule = token ? bpmn::approval_of(*token->node) : nullptr;
    require_holder_or_operator(run, task);
    if (!rule) return sets_approved_to_false(run, task) ? Verdict::Decline : Verdict::Approve;

    const bool rejects = rule->reject_when ? evaluate_flag(run, rule->reject_when, task, "sluice:rejectWhen")
                                           : sets_approved_to_false(run, task);
    return rejects ? Verdict::Reject : Verdict::Approve;
}

bool branches_on_approved(const Node& node) {
    return !bpmn::approval_of(node) &&
           std::any_of(node.outgoing.begin(), node.outgoing.end(), [](const SequenceFlow* flow) {
               const auto& next = flow->target->outgoing;
               return reads_approved(flow) || (flow->target->type.ends_with("Gateway") &&
                                               std::any_of(next.begin(), next.end(), reads_approved));
           });
}

void leave_rejected(Run& run, const Execution& token, const Text& comment) {
    const Execution& whole = whole_activity(run, token);
    const bpmn::Approval* rule = bpmn::approval_of(*whole.node);
    if (rule && rule->on_reject) return take_reject_flow(run, whole, *rule->on_reject);
    if (branches_on_approved(*whole.node)) {
        set_variable(run, whole, approved_variable, Value::boolean(false));
        return run.plan(leave, whole);
    }
    close_visit(run, whole, {false, std::string(outcomes::rejected)});
    lose_path(run, whole, comment);
}

void lose_path(Run& run, const Execution& token, const Text& comment) {
    for (const Execution* at = &token; at; at = run.root.executions.find(at->owner())) {
        if (at->is_instance() || !at->node->rules || is_round(run.root, *at)) continue;
        const std::vector<const Join*>& joins = at->node->rules->within;
        const auto tolerant = std::find_if(joins.begin(), joins.end(), std::mem_fn(&Join::is_tolerant));
        if (tolerant == joins.end()) continue;

        const Execution& scope = *run.root.parent_of(*at);
        std::vector<int> causes{at->visit.number};
        discard(run, *at, Ending::cancellation(std::string(outcomes::rejected)));
        for (auto inner = joins.begin(); inner != tolerant; ++inner) {
            cancel_paths(run, scope, **inner, outcomes::skipped, causes);
        }
        const Execution& news = spawn(run, scope);
        arrive(run, news, *(*tolerant)->gateway, std::move(causes));
        run.edit(news).visit.type = visit_types::loss;
        close_visit(run, news);
        return park(run, news, *news.node, news.visit.number);
    }
    cut_short(run, outcomes::rejected, comment);
}

}  // namespace sluice::runtime
