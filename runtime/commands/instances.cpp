#include "runtime/commands/instances.h"

#include "runtime/approvals/holds.h"
#include "runtime/approvals/log.h"
#include "runtime/behaviours/chains.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/commands/business_keys.h"
#include "runtime/commands/runs.h"
#include "runtime/commands/templates.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/rewind/move.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

InstanceState state_of(const Root& root, const Execution& instance) {
    const Execution* caller = root.executions.find(instance.caller_id);
    return {instance, caller ? caller->instance_id : Id(), instance.gone};
}

NamedValues final_variables(Root& root, const Execution& instance) {
    NamedValues values;
    for (const Variable* variable : root.variables.of(instance.id))
        values.emplace_back(variable->name, variable->value);
    if (!instance.gone) return values;
    for (const Variable& variable : root.pack_of(instance).variables) {
        if (variable.owner() == instance.id) values.emplace_back(variable.name, variable.value);
    }
    return values;
}

InstanceState start_by_message(Command& command, const Start& start, const std::string& message) {
    for (const Subscription& found : store::start_subscriptions(command.database(), "message", message, start.tenant)) {
        if (const DefinitionPtr definition = command.catalogue().by_id(found.definition_id)) {
            const ModelPtr model = command.engine().models().of(*definition);
            return start_in(command, *definition, model->find(found.activity_id), start);
        }
    }
    fail(Fault::Invalid, "Cannot start process instance by message: no subscription to message with name '{}' found.",
         message);
}

}  // namespace

InstanceState start_in(Command& command, const Definition& definition, const Node* event, const Start& start) {
    admit_template_run(command, definition);
    Run run(command, command.new_root(command.new_id()));
    run.depth = start.depth;
    Execution& instance = open_instance(run, definition, nullptr);
    instance.name = start.name;
    instance.business_key = start.business_key;
    if (start.override_tenant) instance.tenant = *start.override_tenant;
    if (start.unique_business_key) require_unique_business_key(command, instance);
    const Node& first = choose_start(run, instance, event);
    set_variables(run, instance, start.variables);
    if (start.as_run || start.node_id || !instance.process->chains.empty())
        begin_run(run, instance, start.variables, start.node_id);
    for (const auto& [name, value] : start.transients) set_transient(run, instance, name, value);
    listen_for_handlers(run, instance);
    start.node_id ? start_at(run, instance, *start.node_id) : void(launch(run, instance, first, {}));
    run.drain();

    InstanceState state = state_of(run.root, instance);
    state.variables = final_variables(run.root, instance);
    return state;
}

InstanceState start_instance(Engine& engine, Caller caller, const Start& start) {
    return engine.run(std::move(caller), [&](Command& command) {
        if (start.message) return start_by_message(command, start, *start.message);
        const DefinitionPtr definition =
            start.definition_id ? command.catalogue().by_id(*start.definition_id)
                                : command.catalogue().newest(start.definition_key.value_or(""), start.tenant);
        if (!definition && start.definition_id) {
            fail(Fault::Invalid, "No deployed process definition found with id '{}'", *start.definition_id);
        }
        if (!definition) {
            fail(Fault::Invalid, "Process definition with key '{}' was not found in tenant '{}'",
                 start.definition_key.value_or(""), start.tenant);
        }
        return start_in(command, *definition, nullptr, start);
    });
}

InstanceState update_instance(Engine& engine, Caller caller, const Id& id, const InstanceUpdate& update) {
    return engine.run(std::move(caller), [&](Command& command) {
        const auto [root, instance] = command.instance(id);
        if (update.name) require_active(instance, "rename it");
        if (update.name) root.executions.edit(instance).name = update.name;
        if (update.business_key) root.executions.edit(instance).business_key = update.business_key;
        if (update.business_status) root.executions.edit(instance).business_status = update.business_status;
        return state_of(root, instance);
    });
}

void set_suspended(Run& run, const Execution& instance, bool suspended) {
    Root& root = run.root;
    const std::vector<const Execution*> executions = root.subtree(instance);
    for (const Execution* execution : executions) {
        run.edit(*execution).suspended = suspended;
        for (const Task* task : root.tasks.of(execution->id)) root.tasks.edit(*task).suspended = suspended;
        for (const Job* job : root.jobs.of(execution->id)) {
            if (job->state != JobState::Dead)
                root.jobs.edit(*job).state = suspended ? JobState::Suspended : home_of(*job);
        }
    }
    note_suspension(run, instance);
    if (suspended) return;
    // Callbacks that came during the suspension were kept.
    for (const Execution* execution : std::span(executions).subspan(1)) run.plan(resume_attempt, *execution);
    run.drain();
}

InstanceState suspend_instance(Engine& engine, Caller caller, const Id& id, bool suspended) {
    return engine.run(std::move(caller), [&](Command& command) {
        const Found<Execution> found = command.instance(id);
        if (found.row.suspended == suspended) {
            fail(Fault::Conflict, "Process instance with id '{}' is already {}.", id,
                 suspended ? "suspended" : "active");
        }
        Run run(command, found);
        set_suspended(run, found.row, suspended);
        return state_of(found.root, found.row);
    });
}

void cancel_instances(Engine& engine, Caller caller, const std::vector<Id>& ids, const Text& reason) {
    const Ending ending = Ending::cancellation(reason.value_or("process instance deleted"));
    engine.run(std::move(caller), [&](Command& command) {
        for (const Found<Execution>& found : command.instances(ids)) {
            if (found.row.gone) continue;
            Run run(command, found);
            if (found.row.process->rules) write_log(run, found.row, actions::cancel, reason);
            end_instance(run, found.row, ending);
            run.drain();
        }
    });
}

}  // namespace sluice::runtime
