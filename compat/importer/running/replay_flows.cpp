/// Which visit a passage along a flow comes from.
#include <algorithm>
#include <utility>

#include "bpmn/model/process.h"
#include "compat/importer/running/replay.h"

namespace sluice::importer {
namespace {

using bpmn::Node;
using bpmn::SequenceFlow;
using Role = Stay::Role;

bool merges(const Node& node) {
    return node.kind == bpmn::Kind::InclusiveGateway || (node.is_join() && node.incoming.size() > 1);
}

/// Whether an execution that runs now has been on the visit since before that time, and so did not leave it then.
bool is_still_held(const runtime::Root& root, const Stay& stay, Time time) {
    if (stay.holder) return true;
    if (stay.role != Role::Loop) {
        const runtime::Execution* token = root.executions.find(stay.execution_id);
        return token && token->node == stay.node;
    }
    const runtime::Execution* around =
        root.executions.find(stay.node->parent && stay.scope ? stay.scope->execution_id : stay.instance_id);
    return around && root.executions.first_where(around->id, [&](const runtime::Execution& each) {
        return each.loop_root && each.node == stay.node && each.start_time < time;
    });
}

}  // namespace

/// Returns the visit at the flow's target, which Flowable may or may not go on to record.
Stay& Replay::pass(const SequenceFlow& flow, const Place& place, Stay* source, SourceActivity* activity) {
    if (source && source->role != Role::Firing && merges(*source->node)) source = &fire(*source, place);
    if (source && !std::exchange(source->left, true)) {
        std::list<Stay*>& not_left = pools(source->instance_id, *source->node).not_left;
        const auto entry = std::find(not_left.begin(), not_left.end(), source);
        if (entry != not_left.end()) not_left.erase(entry);
        if (source->role == Role::Loop) pools(source->instance_id, *source->node).expected.remove(source);
        fan_.clear();
    }
    Stay* scope = source ? source->scope : scope_for(*flow.source, place);
    Stay& passage = path_.add({.role = Role::Passage,
                               .flow = &flow,
                               .instance_id = place.instance_id,
                               .execution_id = place.execution_id,
                               .activity = activity,
                               .since = place.time,
                               .scope = scope});
    if (source) {
        passage.causes = {source};
        fan_.push_back(&passage);
    }
    Stay& target = add(*flow.target, place, scope, {&passage});
    pools(place.instance_id, *flow.target).expected.push_back(&target);
    return *(last_on_[place.execution_id] = &target);
}

Stay* Replay::source_of(const SequenceFlow& flow, const Place& place) {
    if (Stay* own = last_at(place.execution_id, *flow.source); own && own->role != Role::Round) return own;
    // Flowable takes all the flows out of one visit in a row.
    if (!fan_.empty()) {
        Stay* fork = fan_.front()->causes.front();
        const auto is_same = [&](const Stay* passage) { return passage->flow == &flow; };
        if (fork->node == flow.source && fork->instance_id == place.instance_id &&
            std::none_of(fan_.begin(), fan_.end(), is_same) &&
            known_scope(*flow.source, place).value_or(fork->scope) == fork->scope) {
            return fork;
        }
    }
    return finished_at(*flow.source, place);
}

/// The first visit that this transaction has finished, or else the last one that any has.
Stay* Replay::finished_at(const Node& node, const Place& place) {
    const std::optional<Stay*> scope = known_scope(node, place);
    Stay* found = nullptr;
    for (Stay* each : pools(place.instance_id, node).not_left) {
        if (each->role == Role::Node && !each->activity) continue;
        if (scope ? each->scope != *scope : each->scope && each->scope->had_ended_before(place.time)) continue;
        if (each->role == Role::Loop ? is_still_held(root_, *each, place.time) : each->last_seen() > place.time)
            continue;
        const auto is_fresh = [&](const Stay& stay) {
            return stay.last_seen() > settled_ && stay.last_seen() <= place.time;
        };
        if (!found || !is_fresh(*found)) found = each;
    }
    return found;
}

/// Supplies the passage to a node, for activities from before Flowable recorded any.
Stay* Replay::pass_unrecorded(const Node& node, const Place& place) {
    if (has_passages_) return nullptr;
    std::vector<const SequenceFlow*> flows = node.incoming;
    std::stable_partition(flows.begin(), flows.end(),
                          [&](const SequenceFlow* flow) { return last_at(place.execution_id, *flow->source); });
    for (const SequenceFlow* flow : flows) {
        Stay* source = source_of(*flow, place);
        if (source && !source->ended_because("Change ")) return &pass(*flow, place, source, nullptr);
    }
    return nullptr;
}

Stay& Replay::fire(Stay& arrival, const Place& place) {
    const Node& join = *arrival.node;
    std::list<Stay*>& arrivals = pools(place.instance_id, join).not_left;
    arrivals.remove(&arrival);
    std::vector<Stay*> consumed{&arrival};
    // Newest first: older ones may have been taken away by a move, which leaves no trace.
    for (auto each = arrivals.rbegin(); each != arrivals.rend(); ++each) {
        if (join.kind == bpmn::Kind::ParallelGateway && consumed.size() == join.incoming.size()) break;
        const Stay& other = **each;
        // A parallel join fires as the last token arrives, though more may come before its flows are taken.
        const bool in_time = join.kind != bpmn::Kind::ParallelGateway || other.number < arrival.number;
        if (in_time && other.activity && other.scope == arrival.scope && !is_still_held(root_, other, place.time)) {
            consumed.push_back(*each);
        }
    }
    for (Stay* each : consumed) each->left = true;
    arrivals.remove_if([](const Stay* each) { return each->left; });
    Stay& firing = add(join, place, arrival.scope, std::move(consumed));
    firing.role = Role::Firing;
    return firing;
}

}  // namespace sluice::importer
