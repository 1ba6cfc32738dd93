#include "runtime/commands/definitions.h"

#include "runtime/commands/instances.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/store/repository.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

constexpr std::string_view with_instances = R"({"includeProcessInstances":true})";
constexpr std::string_view without_instances = R"({"includeProcessInstances":false})";

void switch_now(Command& command, Definition definition, const DefinitionSwitch& change) {
    definition.suspended = change.suspended;
    command.change_catalogue(store::update_definition(definition));
    if (!change.include_instances) return;

    const std::vector<Id> root_ids = store::roots_of_definitions(command.database(), {definition.id});
    command.take(root_ids);
    command.also(store::require_no_other_roots({definition.id}, root_ids));
    for (const Id& id : root_ids) {
        Run run(command, command.root(id));
        for (const Execution* instance : run.root.executions.all()) {
            const bool concerned =
                !instance->gone && instance->is_instance() && instance->definition_id == definition.id;
            if (concerned && instance->suspended != change.suspended) set_suspended(run, *instance, change.suspended);
        }
    }
}

void switch_later(Command& command, const Definition& definition, const DefinitionSwitch& change) {
    Job job = new_job(command, change.suspended ? handlers::suspend_definition : handlers::activate_definition);
    job.type = JobType::Timer;
    job.due_date = change.date;
    job.definition_id = definition.id;
    job.tenant = definition.tenant;
    job.configuration = change.include_instances ? with_instances : without_instances;
    add_job(command.root(definition.id), std::move(job));
    // A definition's root is only ever made under the catalogue's lock.
    command.change_catalogue(store::update_definition(definition));
}

}  // namespace

Definition require_definition(Catalogue& catalogue, const Id& id) {
    const DefinitionPtr definition = catalogue.by_id(id);
    if (!definition) fail(Fault::NotFound, "Could not find a process definition with id '{}'.", id);
    return *definition;
}

Definition switch_definition(Engine& engine, Caller caller, const Id& id, const DefinitionSwitch& change) {
    return engine.run(std::move(caller), [&](Command& command) {
        Definition definition = require_definition(command.catalogue(), id);
        if (definition.suspended == change.suspended) {
            fail(Fault::Conflict, "Process definition with id '{}' is already {}", id,
                 change.suspended ? "suspended" : "active");
        }
        change.date ? switch_later(command, definition, change) : switch_now(command, definition, change);
        definition.suspended = change.suspended;
        return definition;
    });
}

void switch_definition_on_time(Command& command, const Job& job) {
    switch_now(command, require_definition(command.catalogue(), job.definition_id),
               {job.handler == handlers::suspend_definition, job.configuration == with_instances});
}

Definition categorise_definition(Engine& engine, Caller caller, const Id& id, const Text& category) {
    return engine.run(std::move(caller), [&](Command& command) {
        Definition definition = require_definition(command.catalogue(), id);
        definition.category = category;
        command.change_catalogue(store::update_definition(definition));
        return definition;
    });
}

}  // namespace sluice::runtime
