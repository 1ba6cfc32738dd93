#include "runtime/rewind/move.h"

#include <algorithm>

#include "bpmn/analysis/marking.h"
#include "runtime/behaviours/ad_hoc.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/gateways.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/rewind/drawn.h"
#include "runtime/rewind/rewind.h"

namespace sluice::runtime {
namespace {

/// The outermost execution around the token, or the token itself, that holds none of the new tokens.
const Execution& left_behind(const Root& root, const Execution& token, const std::set<const Execution*>& staying) {
    const Execution* outermost = &token;
    while (!staying.contains(root.parent_of(*outermost))) outermost = root.parent_of(*outermost);
    return *outermost;
}

}  // namespace

const Node& landing(const Node& target) {
    if (target.attached_to) fail(Fault::Invalid, "A token cannot be put on the boundary event '{}'", target.id);
    return entry_of(target);
}

const Execution& container_for(Run& run, const Execution& instance, const Node& node, const Execution& origin,
                               const std::vector<int>& causes) {
    if (!node.parent) return instance;
    const auto runs_parent = [&](const Execution& each) {
        return each.node == node.parent && each.scope && each.visit.start;
    };
    for (const Execution* around = run.root.parent_of(origin); around; around = run.root.parent_of(*around)) {
        if (runs_parent(*around)) return *around;
    }
    if (node.parent->loop) {
        fail(Fault::Conflict, "'{}' lies within the multi-instance activity '{}', which can only be entered whole",
             node.id, node.parent->id);
    }
    const Execution& outer = container_for(run, instance, *node.parent, origin, causes);
    const auto other = [&](const Execution& each) { return &each != &origin && runs_parent(each); };
    if (const Execution* running = run.root.executions.first_where(outer.id, other)) return *running;
    const Execution& opened = open_activity(run, outer, *node.parent, causes);
    arm_events(run, attach_events(run, opened));
    return opened;
}

std::vector<int> causes_within(const Execution& container, std::vector<int> causes) {
    if (!container.is_instance() && container.visit.causes == causes) return {container.visit.number};
    return causes;
}

std::vector<Arrival> plan_arrivals(Run& run, const Execution& instance, const std::vector<const Execution*>& tokens,
                                   const std::vector<const Node*>& targets) {
    std::vector<Arrival> arrivals;
    for (const Node* target : targets) {
        const Node& node = landing(*target);
        for (const Execution* token : tokens) {
            const Execution* container = &container_for(run, instance, node, *token, {token->visit.number});
            // Tokens merge on the way, except into a join, which counts them.
            const auto same = std::find_if(arrivals.begin(), arrivals.end(), [&](const Arrival& other) {
                return other.container == container && other.node == &node &&
                       !(node.is_join() && node.incoming.size() > 1);
            });
            same == arrivals.end() ? arrivals.push_back({container, &node, {token->visit.number}})
                                   : same->causes.push_back(token->visit.number);
        }
    }
    return arrivals;
}

const Execution& launch(Run& run, Arrival arrival) {
    return launch_moved(run, *arrival.container, *arrival.node,
                        causes_within(*arrival.container, std::move(arrival.causes)));
}

void move_tokens(Run& run, const Execution& instance, const std::vector<const Execution*>& tokens,
                 const std::vector<const Node*>& targets, const std::string& target_names) {
    std::vector<Arrival> arrivals = plan_arrivals(run, instance, tokens, targets);
    std::set<const Execution*> staying{&instance};
    for (const Arrival& arrival : arrivals) {
        for (const Execution* around = arrival.container; around; around = run.root.parent_of(*around))
            staying.insert(around);
    }
    for (const Execution* token : tokens) {
        if (staying.contains(token))
            fail(Fault::Conflict, "'{}' cannot be cancelled and entered in one move", token->activity_id);
        if (!token->gone)
            cancel_for_move(run, targets.empty() ? *token : left_behind(run.root, *token, staying), target_names);
    }
    for (Arrival& arrival : arrivals) launch(run, std::move(arrival));
}

void start_at(Run& run, const Execution& instance, const std::string& node_id) {
    const Node& node = landing(require_node(*instance.process, node_id));
    run.edit(instance).start_activity_id = node.id;
    const Execution& container = container_for(run, instance, node, instance, {});
    const Execution* token = &launch(run, container, node, causes_within(container, {}));
    if (!node.incoming.empty() || node.parent) notify(run, instance.process->listeners, instance, "start");
    for (; !token->is_instance(); token = run.root.parent_of(*token)) {
        for (const Node* join : bpmn::skipped_arrivals(*instance.process, *token->node)) {
            const Execution& skipped = spawn(run, *run.root.parent_of(*token));
            arrive(run, skipped, *join, {});
            close_visit(run, skipped);
            park(run, skipped, *join, skipped.visit.number);
        }
    }
    require_able_to_end(run.root, instance);
}

void require_able_to_end(const Root& root, const Execution& instance) {
    for (const Execution* scope : root.subtree(instance)) {
        if (!scope->is_instance() && !(scope->scope && scope->visit.open && scope->visit.start)) continue;
        bpmn::Marking marking;
        for (const Execution* token : root.executions.of(scope->id)) {
            if (is_token(root, *token)) (is_parked(*token) ? marking.parked : marking.running).push_back(token->node);
        }
        const std::string& name = scope->is_instance() ? instance.process->key : scope->activity_id;
        if (marking.running.empty() && marking.parked.empty() && !is_ad_hoc(*scope)) {
            fail(Fault::Conflict, "The move would leave '{}' with no token, so it could never end", name);
        }
        if (!bpmn::can_end(*instance.process, marking)) {
            fail(Fault::Conflict, "After the move a join in '{}' would wait for ever, so the instance could not end",
                 name);
        }
    }
}

}  // namespace sluice::runtime
