#include "runtime/behaviours/signals.h"

#include "runtime/behaviours/events.h"
#include "runtime/commands/instances.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

/// Ends instances that start or signal each other without end.
constexpr int deepest_throw = 50;

/// The subscriptions that it could reach now, oldest execution first.
std::vector<const Subscription*> receivers(const Root& root, std::string_view type, const Notice& notice) {
    std::vector<const Subscription*> found = root.subscriptions.all();
    std::erase_if(found, [&](const Subscription* each) {
        const Execution* execution = root.executions.find(each->execution_id);
        return !execution || execution->suspended || each->type != type || each->name != notice.name ||
               each->tenant != notice.tenant;
    });
    return found;
}

void fire_subscription(Run& run, const Id& id) {
    if (const Subscription* waiting = run.root.subscriptions.find(id))
        fire_event(run, *run.root.executions.find(waiting->execution_id));
}

void deliver(Run& run, const Subscription& subscription, const Notice& notice) {
    const Execution& execution = *run.root.executions.find(subscription.execution_id);
    take_payload(run, execution, notice.variables);
    if (notice.async) {
        Job job = new_job(run, execution, handlers::signal);
        job.configuration = subscription.id;
        return add_job(run.root, std::move(job));
    }
    // An earlier step may end the wait before this one comes.
    run.plan([id = subscription.id](Run& running, const Execution&) { fire_subscription(running, id); }, execution);
}

int depth_after(const Run* thrower, const Notice& notice) {
    if (thrower && thrower->depth >= deepest_throw) {
        fail(Fault::Execution, "Instances have thrown '{}' to each other more than {} times without waiting",
             notice.name, deepest_throw);
    }
    return thrower ? thrower->depth + 1 : 0;
}

/// Returns whether an instance was started.
bool start_on(Command& command, const Id& definition_id, std::string_view event_id, const Start& start) {
    const DefinitionPtr definition = command.catalogue().by_id(definition_id);
    if (!definition || definition->suspended) return false;
    const ModelPtr model = command.engine().models().of(*definition);
    start_in(command, *definition, model->find(event_id), start);
    return true;
}

/// Takes the stored roots that wait for it. Those that the command made itself may wait for it too.
std::vector<Id> take_receivers(Command& command, std::string_view type, const Notice& notice,
                               const Text& business_key = {}) {
    command.take(store::roots_subscribed(command.database(), type, notice.name, notice.tenant, business_key));
    return command.held_roots();
}

}  // namespace

void signal_instance(Run& run, const Id& instance_id, const Notice& signal) {
    for (const Subscription* each : receivers(run.root, "signal", signal)) {
        if (each->instance_id == instance_id) deliver(run, *each, signal);
    }
}

void signal_everyone(Command& command, const Notice& signal, Run* thrower) {
    const int depth = depth_after(thrower, signal);
    for (const Id& id : take_receivers(command, "signal", signal)) {
        Run other(command, command.root(id));
        other.depth = depth;
        Run& run = thrower && &thrower->root == &other.root ? *thrower : other;
        for (const Subscription* each : receivers(run.root, "signal", signal)) {
            if (!each->configuration) deliver(run, *each, signal);
        }
        if (&run == &other) other.drain();
    }
    for (const Subscription& start :
         store::start_subscriptions(command.database(), "signal", signal.name, signal.tenant)) {
        if (!signal.async) {
            start_on(command, start.definition_id, start.activity_id, {.variables = signal.variables, .depth = depth});
            continue;
        }
        Job job = new_job(command, handlers::signal);
        job.definition_id = start.definition_id;
        job.element_id = start.activity_id;
        job.tenant = start.tenant;
        add_job(command.root(start.definition_id), std::move(job));
    }
}

void throw_message(Run& run, const Execution& token, const Notice& message) {
    for (const Subscription* each : receivers(run.root, "message", message)) return deliver(run, *each, message);
    Command& command = run.command;
    const int depth = depth_after(&run, message);
    const Text business_key = run.root.instance_of(token).business_key;
    for (const Id& id : business_key ? take_receivers(command, "message", message, business_key) : std::vector<Id>()) {
        Run other(command, command.root(id));
        other.depth = depth;
        for (const Subscription* each : receivers(other.root, "message", message)) {
            if (other.root.executions.find(each->instance_id)->business_key != business_key) continue;
            deliver(other, *each, message);
            return other.drain();
        }
    }
    for (const Subscription& start :
         store::start_subscriptions(command.database(), "message", message.name, message.tenant)) {
        const Start request{.business_key = business_key, .variables = message.variables, .depth = depth};
        if (start_on(command, start.definition_id, start.activity_id, request)) return;
    }
}

void receive_signal(Run& run, const Job& job) {
    job.execution_id.empty() ? void(start_on(run.command, job.definition_id, job.element_id, {}))
                             : fire_subscription(run, job.configuration.value_or(""));
}

}  // namespace sluice::runtime
