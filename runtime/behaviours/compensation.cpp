#include "runtime/behaviours/compensation.h"

#include <algorithm>
#include <tuple>

#include "runtime/behaviours/events.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/variables.h"

namespace sluice::runtime {
namespace {

constexpr std::string_view compensable = "compensate";
using Subscriptions = std::vector<const Subscription*>;

Subscriptions newest_first(Subscriptions subscriptions) {
    std::erase_if(subscriptions, [](const Subscription* each) { return each->type != compensable; });
    std::sort(subscriptions.begin(), subscriptions.end(), [](const auto* left, const auto* right) {
        // Imported ids are not ordered by time.
        return std::tie(left->create_time, left->id) > std::tie(right->create_time, right->id);
    });
    return subscriptions;
}

/// `kept` is the execution that keeps a finished sub-process.
void subscribe(Run& run, const Execution& holder, const std::string& activity_id, Text kept) {
    Subscription subscription = new_subscription(run, holder, compensable);
    subscription.activity_id = activity_id;
    subscription.configuration = std::move(kept);
    run.root.subscriptions.insert(std::move(subscription));
}

void start_handlers(Run& run, const Execution& scope, const Subscriptions& subscriptions, int cause) {
    for (const Subscription* subscription : subscriptions) {
        if (subscription->gone) continue;
        run.root.subscriptions.remove(*subscription);
        const Node& activity = *scope.process->find(subscription->activity_id);
        if (const Execution* kept = run.root.executions.find(subscription->configuration.value_or(""))) {
            // From now on it holds tokens, and so keeps the instance running.
            run.edit(*kept).event_scope = false;
            start_handlers(run, *kept, newest_first(run.root.subscriptions.of(kept->id)), cause);
            if (!run.root.executions.first_of(kept->id)) discard(run, *kept);
        } else if (activity.compensation_handler) {
            const Execution& token = spawn(run, scope);
            arrive(run, token, *activity.compensation_handler, {cause});
            run.plan(enter, token);
        }
    }
}

}  // namespace

void make_compensable(Run& run, const Execution& token) {
    const Execution* scope = run.root.parent_of(token);
    while (!scope->scope) scope = run.root.parent_of(*scope);
    subscribe(run, *scope, token.activity_id, std::nullopt);
}

void keep_for_compensation(Run& run, const Execution& scope) {
    if (!run.root.subscriptions.first_of(scope.id)) return;
    const Execution& instance = run.root.instance_of(scope);
    Execution& kept = spawn(run, instance);
    place(run, kept, *scope.node);
    kept.active = false;
    kept.event_scope = true;
    Subscriptions done = newest_first(run.root.subscriptions.of(scope.id));
    std::reverse(done.begin(), done.end());
    for (const Subscription* each : done) subscribe(run, kept, each->activity_id, each->configuration);
    for (const Variable* variable : run.root.variables.of(scope.id))
        set_variable(run, kept, variable->name, variable->value, Reach::Local);
    subscribe(run, instance, scope.activity_id, kept.id);
}

void compensate(Run& run, const Execution& scope, const bpmn::Scope& container, std::string_view activity_id,
                int cause) {
    Subscriptions chosen = newest_first(run.root.subscriptions.all());
    std::erase_if(chosen, [&](const Subscription* each) {
        if (each->instance_id != scope.instance_id) return true;
        const Node& activity = *scope.process->find(each->activity_id);
        // Older models name the handler instead of the activity.
        const bool is_named = activity.id == activity_id ||
                              (activity.compensation_handler && activity.compensation_handler->id == activity_id);
        if (!activity_id.empty()) return !is_named;
        // What another round of the same sub-process did is that round's to undo.
        const Execution& holder = *run.root.executions.find(each->execution_id);
        const bool of_other_round = &holder != &scope && holder.node == scope.node && !holder.event_scope;
        return of_other_round || &scope.process->scope_of(activity) != &container;
    });
    start_handlers(run, scope, chosen, cause);
}

void compensate_transaction(Run& run, const Execution& outer, const Node& transaction, int cause) {
    Subscriptions chosen = newest_first(run.root.subscriptions.of(outer.instance_id));
    std::erase_if(chosen, [&](const Subscription* each) {
        const Node* node = outer.process->find(each->activity_id);
        while (node && node != &transaction) node = node->parent;
        return !node;
    });
    start_handlers(run, outer, chosen, cause);
}

void forget_compensable(Run& run, const Id& instance_id, const Node& activity) {
    for (const Subscription* each : newest_first(run.root.subscriptions.all())) {
        if (each->instance_id != instance_id || each->activity_id != activity.id) continue;
        if (const Execution* kept = run.root.executions.find(each->configuration.value_or(""))) discard(run, *kept);
        return run.root.subscriptions.remove(*each);
    }
}

}  // namespace sluice::runtime
