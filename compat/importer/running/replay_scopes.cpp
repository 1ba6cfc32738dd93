/// Which visit lies around another, and which one each running execution is on.
#include <algorithm>

#include "bpmn/model/process.h"
#include "compat/importer/running/executions.h"
#include "compat/importer/running/replay.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::importer {
namespace {

using bpmn::Node;
using runtime::Execution;
using Role = Stay::Role;

}  // namespace

/// Whether it keeps a finished sub-process for compensation, or waits for the start of an event sub-process.
bool Replay::has_no_visit(const Execution& execution) const {
    if (execution.event_scope) return true;
    if (execution.node->kind != bpmn::Kind::SubProcess || execution.active || execution.loop_root) return false;
    return !is_round(root_, execution) && !root_.jobs.first_of(execution.id) && !last_at(execution.id, *execution.node);
}

std::optional<Stay*> Replay::known_scope(const Node& node, const Place& place) {
    const Execution* execution = root_.executions.find(place.execution_id);
    const Execution* parent = execution ? root_.parent_of(*execution) : nullptr;
    if (parent && parent->loop_root) parent = root_.parent_of(*parent);
    if (parent && parent->node == node.parent) return inside(*parent);
    if (node.parent) return std::nullopt;
    if (const Execution* instance = root_.executions.find(place.instance_id)) return inside(*instance);
    const auto caller = callers_.find(place.instance_id);
    return caller == callers_.end() ? nullptr : caller->second;
}

Stay* Replay::scope_for(const Node& node, const Place& place) {
    if (const std::optional<Stay*> scope = known_scope(node, place)) return *scope;
    std::vector<Stay*>& scopes = pools(place.instance_id, *node.parent).scopes;
    const auto running = std::find_if(scopes.rbegin(), scopes.rend(),
                                      [&](const Stay* each) { return !each->had_ended_before(place.time); });
    if (running != scopes.rend()) return *running;
    const Place unknown{place.instance_id, {}, place.time};
    return scopes.emplace_back(&add(*node.parent, place, scope_for(*node.parent, unknown), {}));
}

Stay* Replay::inside(const Execution& parent) {
    if (!parent.is_instance()) return has_no_visit(parent) ? nullptr : &stay_of(parent);
    const Execution* caller = root_.executions.find(parent.caller_id);
    return caller ? &stay_of(*caller) : nullptr;
}

/// The visit that a running execution is on, as far as the activities have been read.
Stay& Replay::stay_of(const Execution& execution) {
    const Node& node = *execution.node;
    if (Stay* own = last_at(execution.id, node)) return *own;
    const Place place{execution.instance_id, execution.id, execution.start_time};
    const auto find = [&]() -> Stay& {
        if (is_boundary(root_, execution)) return begin_boundary(node, place);
        if (is_round(root_, execution)) return begin_round(node, place);
        Stay* scope = inside(*root_.parent_of(execution));
        // The execution may have replaced the one that came, or that was the scope.
        const bool is_leaving = has_job(root_, execution, runtime::handlers::leave);
        Stay* replaced = is_leaving ? finished_at(node, {place.instance_id, place.execution_id, Time::max()}) : nullptr;
        if (execution.loop_root) {
            for (Stay* each : pools(place.instance_id, node).not_left) {
                const bool goes_on = each->last_round && each->last_round->since >= place.time;
                if (!each->holder && each->scope == scope && (goes_on || !each->last_round)) replaced = each;
            }
            pools(place.instance_id, node).expected.remove(replaced);
        }
        return replaced ? *replaced : arrive(node, place);
    };
    Stay& stay = find();
    if (stay.role == Role::Loop) stay.holder = &execution;
    return *(last_on_[execution.id] = &stay);
}

void Replay::seat(const Execution& token) {
    const Place place{token.instance_id, token.id, token.start_time};
    Stay* stay = &stay_of(token);
    const bool is_leaving = has_job(root_, token, runtime::handlers::leave);
    const bool has_closed = stay->activity && stay->activity->end;
    const bool waits = waits_for_others(root_, token);
    if (is_leaving && token.node->is_join() && has_closed) {
        stay = &fire(*stay, place);
    } else if (has_closed && !is_leaving && !waits) {
        // The next round of a sequential activity, or the next wait of a boundary event.
        const bool repeats = stay->role == Role::Round || token.node->attached_to;
        stay->left = stay->left || !repeats;
        stay = &add(*token.node, place, stay->scope, repeats ? stay->causes : std::vector{stay});
    }
    stay->holder = &token;
    stay->open = !waits && !(stay->activity && stay->activity->end);
    const Execution& parent = *root_.parent_of(token);
    stay->scope = inside(is_boundary(root_, token) ? *root_.parent_of(parent) : parent);
    last_on_[token.id] = stay;
}

void Replay::seat_tokens() {
    std::vector<const Execution*> parents_first{root_.executions.find(root_.id)};
    for (std::size_t next = 0; next < parents_first.size(); ++next) {
        const Execution& execution = *parents_first[next];
        if (!execution.is_instance() && !has_no_visit(execution)) seat(execution);
        for (const Execution* child : root_.executions.of(execution.id)) parents_first.push_back(child);
    }
}

}  // namespace sluice::importer
