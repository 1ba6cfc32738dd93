#include "bpmn/analysis/marking.h"

#include <algorithm>
#include <compare>
#include <map>
#include <queue>
#include <set>
#include <span>
#include <tuple>

#include "bpmn/analysis/flow_graph.h"
#include "bpmn/analysis/playout.h"

namespace sluice::bpmn {
namespace {

/// In tokens of all states visited, each state counting as `state_overhead` more. It bounds both time and memory.
constexpr std::size_t max_work = 2'000'000;
constexpr std::size_t state_overhead = 8;
/// Looking at this many nodes costs about as much as keeping one token.
constexpr std::size_t reads_per_token = 256;

bool is_parallel_join(const Node& node) { return node.kind == Kind::ParallelGateway && node.incoming.size() > 1; }

bool holds_tokens_back(const Node& node) { return is_parallel_join(node) || node.kind == Kind::InclusiveGateway; }

bool terminates(const Node& node) {
    return node.kind == Kind::EndEvent &&
           (node.is_event(Event::Trigger::Terminate) || node.is_event(Event::Trigger::Error) ||
            node.is_event(Event::Trigger::Cancel));
}

std::vector<const Node*> nodes_where(const Process& process, bool (*wanted)(const Node&)) {
    std::vector<const Node*> found;
    for (const Node& node : process.nodes) {
        if (wanted(node)) found.push_back(&node);
    }
    return found;
}

/// A token leaves a node one flow at a time, and each branch runs until it waits before the next one begins. Different
/// choices then soon lead to the same state, so that n conditions do not cost 2^n states.
struct Token {
    std::size_t node = 0;
    bool leaving = false;
    /// While leaving: the flow to decide next, and whether an earlier one was taken.
    std::size_t flow = 0;
    bool took_flow = false;

    auto operator<=>(const Token&) const = default;
};

struct State {
    /// How many of the marking's tokens have yet to move. Left out of `running`, they keep the states small.
    std::size_t unplayed = 0;
    /// The last one moves next.
    std::vector<Token> running;
    /// By join. The tokens at an inclusive join will merge, so they count as one.
    std::map<std::size_t, std::size_t> parked;

    [[nodiscard]] std::size_t size() const { return running.size() + parked.size(); }
    [[nodiscard]] std::size_t repeats() const {
        std::set<std::size_t> nodes;
        for (const Token& token : running) nodes.insert(token.node);
        return running.size() - nodes.size();
    }
    bool operator<(const State& other) const {
        return std::tie(unplayed, running, parked) < std::tie(other.unplayed, other.running, other.parked);
    }
};

/// Looks for one way to play all tokens to their end.
class TokenGame {
public:
    TokenGame(const Process& process, const FlowGraph& graph, std::vector<const Node*> tokens)
        : process_(process),
          graph_(graph),
          tokens_(std::move(tokens)),
          before_join_(graph.leading_to(nodes_where(process, holds_tokens_back))),
          before_terminate_(FlowGraph(process, FlowGraph::Paths::Flows).leading_to(nodes_where(process, terminates))) {}

    bool can_end() {
        offer({.unplayed = tokens_.size(), .running = {}, .parked = {}});
        while (!ended_ && !open_.empty() && work_ <= max_work) {
            const State& state = *open_.top().state;
            open_.pop();
            if (state.running.empty()) {
                fire_inclusive_join(state);
            } else {
                move_last_token(state);
            }
        }
        return ended_;
    }

private:
    /// Depth first, except that states with several tokens on one node wait their turn: a loop that breeds tokens
    /// would otherwise use up all the work.
    struct Open {
        std::size_t repeats;
        std::size_t order;
        const State* state;
        bool operator<(const Open& other) const {
            return repeats != other.repeats ? repeats > other.repeats : order < other.order;
        }
    };

    void move_last_token(State state) {
        const Token token = state.running.back();
        state.running.pop_back();
        const Node& node = process_.nodes[token.node];
        if (token.leaving) {
            decide_flow(node, token, std::move(state));
        } else {
            enter(node, std::move(state));
        }
    }

    void enter(const Node& node, State state) {
        if (!before_join_[node.index]) {
            // Nothing can hold this token up, and no join waits for it.
            ended_ = ended_ || before_terminate_[node.index];
            offer(std::move(state));
        } else if (node.kind == Kind::InclusiveGateway) {
            state.parked[node.index] = 1;
            offer(std::move(state));
        } else if (is_parallel_join(node) && ++state.parked[node.index] < node.incoming.size()) {
            offer(std::move(state));
        } else {
            for (const Node* boundary : node.boundary_events) {
                if (node.outgoing.empty() && boundary->as<Event>().interrupting) offer(state, Token{boundary->index});
            }
            leave(node, std::move(state));
        }
    }

    void leave(const Node& node, State state) {
        state.parked.erase(node.index);
        if (node.outgoing.empty()) {
            offer(std::move(state));
        } else if (node.kind == Kind::ExclusiveGateway || node.type == "eventGateway") {
            // What is offered last is tried first, and a join probably waits for this token.
            for (const bool to_join : {false, true}) {
                for (const SequenceFlow* flow : node.outgoing) {
                    if (before_join_[flow->target->index] == to_join) offer(state, Token{flow->target->index});
                }
            }
        } else {
            offer(std::move(state), Token{.node = node.index, .leaving = true});
        }
    }

    void decide_flow(const Node& node, const Token& token, State state) {
        const bool takes_all = node.kind == Kind::ParallelGateway;
        if (token.flow == node.outgoing.size()) {
            if (token.took_flow) {
                offer(std::move(state));
            } else if (node.default_flow) {
                offer(std::move(state), Token{node.default_flow->target->index});
            }
            return;
        }
        const SequenceFlow* flow = node.outgoing[token.flow];
        const bool is_default = !takes_all && flow == node.default_flow;
        if (is_default || (!takes_all && flow->condition)) {
            offer(state, Token{node.index, true, token.flow + 1, token.took_flow});
        }
        if (is_default) return;
        if (token.flow + 1 < node.outgoing.size()) state.running.push_back({node.index, true, token.flow + 1, true});
        offer(std::move(state), Token{flow->target->index});
    }

    /// Only when nothing runs: waiting costs an inclusive join nothing, and it spares trying each order.
    void fire_inclusive_join(const State& state) {
        for (const auto& waiting : state.parked) {
            const Node& join = process_.nodes[waiting.first];
            if (join.kind == Kind::InclusiveGateway && !any_token(state, join.upstream, &join)) {
                return leave(join, state);
            }
        }
    }

    /// Whether a token, other than those parked at `except`, is on one of these nodes.
    bool any_token(const State& state, const std::vector<bool>& nodes, const Node* except) const {
        const std::span unplayed(tokens_.data(), state.unplayed);
        const auto starts_there = [&](const Node* node) { return nodes[node->index]; };
        const auto runs_there = [&](const Token& token) { return nodes[token.node]; };
        const auto waits_there = [&](const auto& waiting) {
            return nodes[waiting.first] && &process_.nodes[waiting.first] != except;
        };
        return std::any_of(state.running.begin(), state.running.end(), runs_there) ||
               std::any_of(state.parked.begin(), state.parked.end(), waits_there) ||
               std::any_of(unplayed.begin(), unplayed.end(), starts_there);
    }

    /// Whether a parallel join waits for a token that cannot come, with no terminate end event left to clear it.
    bool is_stuck(const State& state) {
        if (any_token(state, before_terminate_, nullptr)) return false;
        return std::any_of(state.parked.begin(), state.parked.end(), [&](const auto& waiting) {
            const Node& join = process_.nodes[waiting.first];
            return is_parallel_join(join) && !any_token(state, before(join), &join);
        });
    }

    const std::vector<bool>& before(const Node& join) {
        const auto [found, fresh] = before_.try_emplace(join.index);
        if (fresh) {
            found->second = graph_.leading_to({&join});
            work_ += process_.nodes.size() / reads_per_token;
        }
        return found->second;
    }

    void offer(State state, std::optional<Token> next = std::nullopt) {
        if (next) state.running.push_back(*next);
        if (state.running.empty() && state.unplayed > 0) state.running.push_back({tokens_[--state.unplayed]->index});
        ended_ = ended_ || state.size() == 0;
        work_ += state.size() + state_overhead + state.unplayed / reads_per_token;
        if (ended_ || work_ > max_work || is_stuck(state)) return;
        const auto [stored, fresh] = visited_.insert(std::move(state));
        if (fresh) open_.push({stored->repeats(), visited_.size(), &*stored});
    }

    const Process& process_;
    const FlowGraph& graph_;
    std::vector<const Node*> tokens_;
    std::vector<bool> before_join_, before_terminate_;
    std::map<std::size_t, std::vector<bool>> before_;
    std::set<State> visited_;
    std::priority_queue<Open> open_;
    std::size_t work_ = 0;
    bool ended_ = false;
};

}  // namespace

bool can_end(const Process& process, const Marking& marking) {
    const std::vector<const Node*> joins = nodes_where(process, is_parallel_join);
    if (joins.empty()) return true;
    const FlowGraph graph(process, FlowGraph::Paths::FlowsAndBoundaries);
    const std::vector<bool> involved = graph.leading_to(joins);

    // A parked token is one that has just entered its join.
    std::vector<const Node*> tokens = marking.running;
    tokens.insert(tokens.end(), marking.parked.begin(), marking.parked.end());
    const auto is_involved = [&](const Node* node) { return involved[node->index]; };
    if (std::none_of(tokens.begin(), tokens.end(), is_involved)) return true;
    return ends_straight(process, tokens) || TokenGame(process, graph, std::move(tokens)).can_end();
}

std::vector<const Node*> skipped_arrivals(const Process& process, const Node& start) {
    const FlowGraph graph(process, FlowGraph::Paths::FlowsAndBoundaries);
    const std::vector<bool> ahead = graph.reached_from(start);
    // Only in a loop can a flow into a join be reached by way of that join.
    const bool may_loop = !straight_order(process, {&start});
    std::vector<const Node*> arrivals;
    for (const Node* join : process.scope_of(start).nodes) {
        if (!is_parallel_join(*join) || !ahead[join->index]) continue;
        if (join == &start) {
            // The run's own token is one of the arrivals.
            arrivals.insert(arrivals.end(), join->incoming.size() - 1, join);
            continue;
        }
        const std::vector<bool> reached = may_loop ? graph.reached_from(start, join) : ahead;
        for (const SequenceFlow* flow : join->incoming) {
            if (!reached[flow->source->index]) arrivals.push_back(join);
        }
    }
    return arrivals;
}

}  // namespace sluice::bpmn
