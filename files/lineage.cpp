#include "files/lineage.h"

#include <algorithm>
#include <deque>

#include "bpmn/analysis/flow_graph.h"
#include "runtime/rewind/drawn.h"

namespace sluice::files {
namespace {

using bpmn::Kind;
using bpmn::Node;
using runtime::drawn_id;
using runtime::Id;
using State = runtime::Trail::State;

bool is_container(const Node& node) { return node.kind == Kind::SubProcess || node.kind == Kind::CallActivity; }

bool is_work(const runtime::Trail::Step& step) {
    return step.node && !step.loop && Lineage::has_directories(*step.node);
}

bool stands(const runtime::Trail::Step& step) { return !step.undone && step.state != State::Cancelled; }

}  // namespace

/// Walks upstream along the trail, and along the drawing where no token came.
class Lineage::Search {
public:
    explicit Search(const Lineage& lineage) : lineage_(lineage), trail_(lineage.trail_) {}

    void before(const Step& step) {
        pending_.push_back(&step);
        drain();
    }

    void expect_before(const Id& instance_id, const Node& node) {
        forecasts_ = true;
        before(instance_id, node);
        drain();
    }

    std::vector<Stay> found;

private:
    void drain() {
        for (; !pending_.empty(); pending_.pop_front()) look_at_causes(*pending_.front());
    }

    void look_at_causes(const Step& step) {
        const bool first_in_scope = step.causes.empty() || step.causes.front() == step.scope;
        // Only a start further on puts a token on a node without its coming along a flow.
        if (first_in_scope && step.node && !step.round && !step.node->incoming.empty()) {
            return before(step.instance_id, *step.node);
        }
        for (const int number : step.causes) {
            const Step* cause = trail_.find(number);
            if (cause) number == step.scope ? pending_.push_back(cause) : reach(*cause);
        }
    }

    /// Comes to a visit from downstream.
    void reach(const Step& step) {
        if (!reached_.insert(step.number).second) return;
        const bool holds_others = step.loop || (step.node && is_container(*step.node));
        if (!holds_others && !is_work(step)) return pending_.push_back(&step);
        if (step.undone || step.state != State::Completed) return;
        if (!holds_others) return add(lineage_.stay_at(step));
        for (const Step* inner : lineage_.within(step.number)) {
            if (!inner->undone && inner->state == State::Completed && is_last_in_scope(*inner)) reach(*inner);
        }
    }

    [[nodiscard]] bool is_last_in_scope(const Step& step) const {
        return std::none_of(step.effects.begin(), step.effects.end(), [&](int number) {
            const Step& effect = *trail_.find(number);
            return effect.scope == step.scope && !(effect.node && effect.node->attached_to);
        });
    }

    void before(const Id& instance_id, const Node& node) {
        for (const bpmn::SequenceFlow* flow : node.incoming) reach(instance_id, *flow->source);
        if (node.incoming.empty() && node.parent) before(instance_id, *node.parent);
    }

    /// Comes to a node of the drawing from downstream.
    void reach(const Id& instance_id, const Node& node) {
        if (!drawn_.insert(&node).second) return;
        if (has_directories(node)) return take_stays(instance_id, node);
        if (!is_container(node)) return before(instance_id, node);
        for (const Node* inner : node.scope.nodes) {
            if (inner->outgoing.empty() && !inner->is_event_sub_process()) reach(instance_id, *inner);
        }
        if (node.kind != Kind::CallActivity) return;
        const std::vector<const Step*>& calls = lineage_.visits_to(node.id);
        const auto last = std::find_if(calls.rbegin(), calls.rend(), [&](const Step* call) {
            return call->instance_id == instance_id && !call->round;
        });
        if (last != calls.rend()) reach(**last);
    }

    void take_stays(const Id& instance_id, const Node& node) {
        const std::vector<Stay> stays = lineage_.stays_at(instance_id, drawn_id(node));
        for (const Stay& stay : stays) {
            if (stands(*stay.step) && (forecasts_ || stay.step->state == State::Completed)) add(stay);
        }
        if (stays.empty() && counts_as_done(node)) found.push_back({drawn_id(node), instance_id});
    }

    /// For a node that was never visited.
    [[nodiscard]] bool counts_as_done(const Node& node) const {
        const Node* start = lineage_.start_;
        const bpmn::Process& model = lineage_.root_model_;
        if (!start || start->kind == Kind::StartEvent || model.find(node.id) != &node) return false;
        if (!forecasts_) return true;
        std::vector<const Node*> starts;
        for (; start; start = start->parent) starts.push_back(start);
        const std::vector<bool> ahead =
            bpmn::FlowGraph(model, bpmn::FlowGraph::Paths::FlowsAndBoundaries).reached_from(starts);
        for (const Node* at = &node; at && std::count(starts.begin(), starts.end(), at) == 0; at = at->parent) {
            if (ahead[at->index]) return false;
        }
        return true;
    }

    void add(const Stay& stay) {
        if (stay.visit != 0 && taken_.insert(stay.visit).second) found.push_back(stay);
    }

    const Lineage& lineage_;
    const runtime::Trail& trail_;
    bool forecasts_ = false;
    /// The visits whose causes are still to be looked at.
    std::deque<const Step*> pending_;
    std::set<int> reached_, taken_;
    std::set<const Node*> drawn_;
};

Lineage::Lineage(const runtime::Trail& trail, const bpmn::Process& root_model, const Node* start)
    : trail_(trail), root_model_(root_model), start_(start) {
    for (const auto& [number, step] : trail.steps()) {
        if (!step.node) continue;
        if (!step.round || !step.node->attached_to) by_scope_[step.scope].push_back(&step);
        by_node_[drawn_id(*step.node)].push_back(&step);
    }
}

bool Lineage::has_directories(const Node& node) {
    if (is_container(node)) return false;
    return node.chain ? node.kind != Kind::StartEvent && node.kind != Kind::EndEvent : runtime::is_drawn_task(node);
}

const std::vector<const Lineage::Step*>& Lineage::within(int scope) const {
    static const std::vector<const Step*> none;
    const auto found = by_scope_.find(scope);
    return found == by_scope_.end() ? none : found->second;
}

const std::vector<const Lineage::Step*>& Lineage::visits_to(const std::string& node_id) const {
    const auto found = by_node_.find(node_id);
    return found == by_node_.end() ? within(-1) : found->second;
}

const Lineage::Step* Lineage::earlier_in_chain(const Step& step) const {
    const bpmn::Chain* chain = step.node->chain;
    const Step* earlier = &step;
    do {
        earlier = earlier->causes.empty() ? nullptr : trail_.find(earlier->causes.front());
    } while (earlier && !earlier->node);
    if (!chain || !earlier || earlier->node->chain != chain || !is_work(*earlier)) return nullptr;
    const bool whole_pass = earlier->node == chain->last && earlier->state == State::Completed;
    return whole_pass ? nullptr : earlier;
}

Stay Lineage::stay_at(const Step& step) const {
    Stay stay{.node_id = drawn_id(*step.node), .instance_id = step.instance_id, .step = &step};
    const Step* begun = &step;
    while (begun && step.node->chain && begun->node != step.node->chain->submit) begun = earlier_in_chain(*begun);
    if (begun) stay.visit = begun->number;

    for (const Step* at = &step; at; at = trail_.find(at->scope)) {
        if (!at->node) continue;
        if (at->node->kind == Kind::CallActivity && !at->loop) stay.calls.insert(stay.calls.begin(), at->node->id);
        if (!at->round) continue;
        const std::vector<const Step*>& rounds = within(at->scope);
        const auto round = std::lower_bound(rounds.begin(), rounds.end(), at->number,
                                            [](const Step* each, int number) { return each->number < number; });
        stay.rounds.insert(stay.rounds.begin(), static_cast<int>(round - rounds.begin()));
    }
    return stay;
}

std::vector<Stay> Lineage::stays_at(const Id& instance_id, const std::string& node_id) const {
    std::map<std::vector<int>, Stay> latest;
    for (const Step* step : visits_to(node_id)) {
        if (step->instance_id != instance_id || !is_work(*step)) continue;
        const Stay stay = stay_at(*step);
        latest[stay.rounds] = stay;
    }
    std::vector<Stay> stays;
    stays.reserve(latest.size());
    for (auto& [rounds, stay] : latest) stays.push_back(std::move(stay));
    return stays;
}

std::vector<Stay> Lineage::open_stays_at(const std::string& node_id) const {
    std::vector<Stay> stays;
    for (const Step* step : visits_to(node_id)) {
        if (step->state == State::Open && is_work(*step)) stays.push_back(stay_at(*step));
    }
    return stays;
}

Id Lineage::instance_at(const std::string& node_id) const {
    const std::vector<const Step*>& visits = visits_to(node_id);
    return visits.empty() ? Id() : visits.back()->instance_id;
}

std::vector<std::string> Lineage::calls_to(const Id& instance_id) const {
    for (const auto& [number, step] : trail_.steps()) {
        if (step.instance_id == instance_id && step.node) return stay_at(step).calls;
    }
    return {};
}

std::vector<Stay> Lineage::predecessors(const Stay& stay) const {
    const Step* entry = stay.step;
    while (const Step* earlier = earlier_in_chain(*entry)) entry = earlier;
    Search search(*this);
    search.before(*entry);
    return std::move(search.found);
}

std::vector<Stay> Lineage::expected_predecessors(const Id& instance_id, const Node& node) const {
    Search search(*this);
    search.expect_before(instance_id, runtime::entry_of(node));
    return std::move(search.found);
}

}  // namespace sluice::files
