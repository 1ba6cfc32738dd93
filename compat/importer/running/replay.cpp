/// How a token comes to each kind of node.
#include "compat/importer/running/replay.h"

#include <algorithm>

#include "bpmn/model/process.h"

namespace sluice::importer {
namespace {

using bpmn::Kind;
using bpmn::Node;
using Role = Stay::Role;
using Trigger = bpmn::Event::Trigger;

const bpmn::SequenceFlow* flow_named(const bpmn::Process& model, const std::string& id) {
    const auto found =
        std::find_if(model.flows.begin(), model.flows.end(), [&](const auto& flow) { return flow.id == id; });
    return found == model.flows.end() ? nullptr : &*found;
}

bool is_over(const Stay& stay, Time time) {
    if (stay.scope && stay.scope->had_ended_before(time)) return true;
    if (stay.role != Role::Loop) return stay.had_ended_before(time);
    return stay.last_seen() <= time && (stay.ended_because("Change ") || stay.ended_because("boundary event"));
}

}  // namespace

Replay::Replay(const runtime::Root& root, Path& path) : root_(root), path_(path) {}

void Replay::read(SourceActivity& activity, const bpmn::Process* model) {
    if (previous_ && previous_->instance_id != activity.instance_id) {
        settled_ = Time::min();
    } else if (previous_ && activity.order <= previous_->order) {
        settled_ = previous_->start;
    }
    previous_ = &activity;
    const Place place{activity.instance_id, activity.execution_id, activity.start};
    if (const Node* node = model ? model->find(activity.activity_id) : nullptr) {
        Stay& stay = begin(*node, place);
        stay.activity = &activity;
        if (stay.role == Role::Round && stay.last_seen() >= stay.scope->last_seen()) stay.scope->last_round = &stay;
        stay.execution_id = activity.execution_id;
        last_on_[activity.execution_id] = &stay;
        if (!activity.called_id.empty()) callers_[activity.called_id] = &stay;
        if (node->kind == Kind::ThrowEvent || node->kind == Kind::EndEvent) {
            if (node->is_event(Trigger::Compensate)) compensating_[activity.instance_id] = &stay;
            if (node->is_event(Trigger::Cancel)) compensating_[activity.instance_id] = &cancellation_by(stay);
        }
        if (has_passages_) fan_.clear();
    } else if (const bpmn::SequenceFlow* flow = model ? flow_named(*model, activity.activity_id) : nullptr) {
        has_passages_ = true;
        pass(*flow, place, source_of(*flow, place), &activity);
    } else {
        path_.strays.push_back(&activity);
    }
}

Stay* Replay::last_at(const Id& execution_id, const Node& node) const {
    const auto found = last_on_.find(execution_id);
    return found != last_on_.end() && found->second->node == &node ? found->second : nullptr;
}

Stay& Replay::add(const Node& node, const Place& place, Stay* scope, std::vector<Stay*> causes) {
    const bool is_round = scope && scope->role == Role::Loop && scope->node == &node;
    const Role role = node.loop ? Role::Loop : Role::Node;
    Stay& stay = path_.add({.role = is_round ? Role::Round : role,
                            .node = &node,
                            .instance_id = place.instance_id,
                            .execution_id = place.execution_id,
                            .since = place.time,
                            .scope = scope,
                            .causes = std::move(causes)});
    if (!is_round) pools(place.instance_id, node).not_left.push_back(&stay);
    return stay;
}

Stay& Replay::begin(const Node& node, const Place& place) {
    if (node.attached_to) return begin_boundary(node, place);
    if (node.kind == Kind::StartEvent) return begin_start(node, place);
    Stay& stay = node.loop ? begin_round(node, place) : arrive(node, place);
    if (node.kind == Kind::SubProcess) {
        pools(place.instance_id, node).scopes.push_back(&stay);
        pools(place.instance_id, node).not_started.push_back(&stay);
    }
    return stay;
}

Stay& Replay::arrive(const Node& node, const Place& place) {
    if (node.for_compensation) return begin_handler(node, place);
    std::list<Stay*>& expected = pools(place.instance_id, node).expected;
    if (expected.empty()) pass_unrecorded(node, place);
    const std::optional<Stay*> scope = known_scope(node, place);
    const Stay* own = last_at(place.execution_id, node);
    // Only a sub-process or a multi-instance activity is entered by another execution than the one that came.
    const bool replaced = node.kind == Kind::SubProcess || node.loop;
    const auto found = std::find_if(expected.begin(), expected.end(), [&](const Stay* each) {
        return replaced ? scope.value_or(each->scope) == each->scope && !is_over(*each, place.time) : each == own;
    });
    if (found == expected.end()) return add(node, place, scope_for(node, place), {});
    Stay& stay = **found;
    expected.erase(found);
    return stay;
}

Stay& Replay::begin_start(const Node& node, const Place& place) {
    std::optional<Stay*> scope = known_scope(node, place);
    if (node.parent) {
        std::list<Stay*>& waiting = pools(place.instance_id, *node.parent).not_started;
        const auto found = std::find_if(waiting.begin(), waiting.end(), [&](Stay* each) {
            return scope ? each == *scope : !each->had_ended_before(place.time) && each->activity->start >= settled_;
        });
        if (found != waiting.end()) {
            scope = *found;
            waiting.erase(found);
        }
    }
    Stay* around = scope ? *scope : scope_for(node, place);
    if (!around) return add(node, place, nullptr, {});
    around->started = true;
    return add(node, place, around, {around});
}

Stay& Replay::begin_round(const Node& node, const Place& place) {
    const runtime::Execution* live = root_.executions.find(place.execution_id);
    const runtime::Execution* parent = live ? root_.parent_of(*live) : nullptr;
    Stay* loop = nullptr;
    if (parent && parent->loop_root && parent->node == &node) {
        loop = &stay_of(*parent);
    } else if (const Stay* earlier = last_at(place.execution_id, node); earlier && earlier->role == Role::Round) {
        loop = earlier->scope;
    } else if (pools(place.instance_id, node).expected.empty()) {
        // Parallel rounds begin with their loop, and a sequential one follows the round that has just ended.
        for (Stay* each : pools(place.instance_id, node).not_left) {
            const bool follows = each->last_seen() <= place.time && (!loop || each->last_seen() >= loop->last_seen());
            if (!is_over(*each, place.time) && (follows || !node.loop->sequential)) loop = each;
        }
    }
    if (!loop) loop = &arrive(node, place);
    Stay& round = add(node, place, loop, {loop});
    if (!loop->last_round) loop->last_round = &round;
    return round;
}

Stay& Replay::begin_boundary(const Node& node, const Place& place) {
    const runtime::Execution* live = root_.executions.find(place.execution_id);
    const runtime::Execution* parent = live ? root_.parent_of(*live) : nullptr;
    Stay* activity = parent && parent->node == node.attached_to ? &stay_of(*parent) : nullptr;
    if (!activity) {
        const std::optional<Stay*> scope = known_scope(node, place);
        for (Stay* each : pools(place.instance_id, *node.attached_to).not_left) {
            const bool begun = each->activity || each->role == Role::Loop;
            if (!begun || is_over(*each, place.time) || scope.value_or(each->scope) != each->scope) continue;
            activity = each;
            if (!attached_.contains({each, &node})) break;
        }
    }
    // A multi-instance activity that a token was moved to has its boundary events before its first round.
    if (!activity && node.attached_to->loop) activity = &arrive(*node.attached_to, place);
    if (!activity) return add(node, place, scope_for(node, place), {});
    attached_.emplace(activity, &node);
    return add(node, place, activity->scope, {activity});
}

Stay& Replay::begin_handler(const Node& node, const Place& place) {
    const auto thrower = compensating_.find(place.instance_id);
    if (thrower == compensating_.end()) return add(node, place, scope_for(node, place), {});
    return add(node, place, thrower->second->scope, {thrower->second});
}

/// A transaction has ended by the time that its steps are undone, so they follow from its cancel boundary event.
Stay& Replay::cancellation_by(Stay& end) {
    if (!end.scope) return end;
    const Stay* host = end.scope->role == Role::Round ? end.scope->scope : end.scope;
    for (const Node* event : host->node->boundary_events) {
        if (!event->is_event(Trigger::Cancel)) continue;
        for (Stay* wait : pools(end.instance_id, *event).not_left) {
            if (!wait->causes.empty() && wait->causes.front() == host) return *wait;
        }
    }
    return end;
}

}  // namespace sluice::importer
