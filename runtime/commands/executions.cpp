#include "runtime/commands/executions.h"

#include "runtime/behaviours/behaviour.h"
#include "runtime/behaviours/events.h"
#include "runtime/commands/instances.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

Behaviour::Action trigger_of(const Execution& token) {
    const bool waits = token.node && token.visit.open && token.visit.start;
    const Behaviour::Action action = waits ? behaviour_of(token.node->kind).trigger : nullptr;
    if (action) return action;
    if (token.node && token.node->kind == Kind::ChainWait) {
        fail(Fault::Conflict, "'{}' waits for its asyncCallback, which a trigger cannot replace", token.activity_id);
    }
    fail(Fault::Conflict, "The execution '{}' is not waiting for a trigger", token.id);
}

Behaviour::Action receiver_of(const Root& root, const Execution& execution, std::string_view type,
                              std::string_view name) {
    const auto matches = [&](const Subscription& each) { return each.type == type && each.name == name; };
    if (!root.subscriptions.first_where(execution.id, matches)) {
        fail(Fault::Conflict, "The execution '{}' has no subscription to a {} named '{}'", execution.id, type, name);
    }
    return fire_event;
}

void signal_instances(Run& run, const Broadcast& signal) {
    for (const Subscription* subscription : run.root.subscriptions.all()) {
        const bool matches = subscription->type == "signal" && subscription->name == signal.signal &&
                             subscription->tenant == signal.tenant && !subscription->configuration;
        const Execution* execution = matches ? run.root.executions.find(subscription->execution_id) : nullptr;
        if (!execution || execution->suspended) continue;
        if (signal.async) {
            Job job = new_job(run, *execution, handlers::signal);
            job.configuration = subscription->id;
            add_job(run.root, std::move(job));
        } else {
            set_variables(run, *execution, signal.variables);
            run.plan(fire_event, *execution);
        }
    }
    run.drain();
}

void start_on_signal(Command& command, const Id& definition_id, std::string_view event_id,
                     const NamedValues& variables) {
    const DefinitionPtr definition = command.catalogue().by_id(definition_id);
    if (!definition || definition->suspended) return;
    const ModelPtr model = command.engine().models().of(*definition);
    start_in(command, *definition, model->find(event_id), {.variables = variables});
}

}  // namespace

std::optional<Execution> deliver(Engine& engine, Caller caller, const Id& execution_id, const Delivery& delivery) {
    return engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.execution(execution_id);
        const Execution& execution = found.row;
        require_active(execution, "deliver to the execution");
        const std::string_view type = delivery.form == Delivery::Form::Message ? "message" : "signal";
        const Behaviour::Action action = delivery.form == Delivery::Form::Trigger
                                             ? trigger_of(execution)
                                             : receiver_of(found.root, execution, type, delivery.name);
        Run run(command, found);
        set_variables(run, execution, delivery.variables);
        for (const auto& [name, value] : delivery.transients) set_transient(run, execution, name, value);
        action(run, execution);
        run.drain();
        return execution.gone ? std::nullopt : std::optional(execution);
    });
}

void broadcast(Engine& engine, Caller caller, const Broadcast& broadcast) {
    engine.run(std::move(caller), [&](Command& command) {
        store::Database& database = command.database();
        const std::vector<Id> root_ids =
            store::roots_subscribed(database, "signal", broadcast.signal, broadcast.tenant);
        command.take(root_ids);
        for (const Id& id : root_ids) {
            Run run(command, command.root(id));
            signal_instances(run, broadcast);
        }
        for (const Subscription& start :
             store::start_subscriptions(database, "signal", broadcast.signal, broadcast.tenant)) {
            if (!broadcast.async) {
                start_on_signal(command, start.definition_id, start.activity_id, broadcast.variables);
                continue;
            }
            Job job = new_job(command, handlers::signal);
            job.definition_id = start.definition_id;
            job.element_id = start.activity_id;
            job.tenant = start.tenant;
            add_job(command.root(start.definition_id), std::move(job));
        }
    });
}

void receive_signal(Run& run, const Job& job) {
    if (job.execution_id.empty()) return start_on_signal(run.command, job.definition_id, job.element_id, {});
    if (run.root.subscriptions.find(job.configuration.value_or("")))
        fire_event(run, *run.root.executions.find(job.execution_id));
}

}  // namespace sluice::runtime
