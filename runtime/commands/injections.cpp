#include "runtime/commands/injections.h"

#include "runtime/behaviours/scopes.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/deployments.h"
#include "runtime/interpreter/tasks.h"
#include "runtime/migration/migrate.h"
#include "runtime/rewind/drawn.h"
#include "runtime/rewind/move.h"
#include "runtime/store/derivations.h"
#include "runtime/store/repository.h"

namespace sluice::runtime {
namespace {

struct Derived {
    Id source_id, deployment_id, definition_id;
    std::string activity_id;
};

std::string content_of(Command& command, const Definition& definition) {
    return store::resource_content(command.database(), definition.deployment_id, definition.resource_name).value_or("");
}

/// The token of one of the instance's tasks.
const Execution& token_of(const Root& root, const Execution& instance, const Id& task_id) {
    const Task* task = root.tasks.find(task_id);
    if (!task || task->instance_id != instance.id) {
        fail(Fault::NotFound, "The process instance '{}' has no open task '{}'", instance.id, task_id);
    }
    return *root.executions.find(task->execution_id);
}

bpmn::Injected rewrite(Command& command, const Found<Execution>& found, const Definition& source,
                       const Injection& injection) {
    bpmn::Injection activity = injection.activity;
    if (injection.task_id) activity.beside = drawn_id(*token_of(found.root, found.row, *injection.task_id).node);
    Definition inner;
    std::string inner_content;
    if (injection.definition_id) {
        inner = require_definition(command.catalogue(), *injection.definition_id);
        inner_content = content_of(command, inner);
        activity.contents = bpmn::ProcessFile{inner_content, inner.key};
    }
    return bpmn::inject({content_of(command, source), source.key}, activity);
}

Derived derive(Command& command, const Id& instance_id, const Injection& injection) {
    const Found<Execution> found = command.instance(instance_id);
    require_active(found.row, "inject an activity");
    const Definition source = require_definition(command.catalogue(), found.row.definition_id);
    bpmn::Injected injected = rewrite(command, found, source, injection);
    const bpmn::Resource resource{source.resource_name, std::move(injected.content)};
    static_cast<void>(bpmn::load({resource}));

    Deployment deployment = store::deployment_by_id(command.database(), source.deployment_id).value_or(Deployment());
    deployment.id = command.new_id();
    deployment.time = command.now();
    Derived derived{source.id, deployment.id, command.new_id(), injected.activity_id};
    command.change_catalogue(store::insert_deployment(deployment));
    command.also(store::insert_resource(command.new_id(), deployment.id, resource));
    command.also(store::insert_derived_definition(derived.definition_id, deployment.id, source.id));
    return derived;
}

void adopt(Command& command, const Id& instance_id, const Derived& derived, const Text& task_id) {
    const Found<Execution> found = command.instance(instance_id);
    const Execution& instance = found.row;
    if (instance.definition_id != derived.source_id) {
        fail(Fault::Conflict, "The process instance '{}' has meanwhile moved to another definition", instance_id);
    }
    Run run(command, found);
    migrate(run, instance, require_definition(command.catalogue(), derived.definition_id), {}, [&] {
        const Node& activity = require_node(*instance.process, derived.activity_id);
        const Execution& origin = task_id ? token_of(run.root, instance, *task_id) : instance;
        const Execution& container = container_for(run, instance, activity, origin, {});
        const std::vector<int> causes =
            container.is_instance() ? std::vector<int>() : std::vector{container.visit.number};
        launch(run, container, activity, causes);
    });
}

}  // namespace

void inject(Engine& engine, const Caller& caller, const Id& instance_id, const Injection& injection) {
    // Two commits, because the new activity may look up its definition as soon as it runs.
    const Derived derived =
        engine.run(caller, [&](Command& command) { return derive(command, instance_id, injection); });
    try {
        engine.run(caller, [&](Command& command) { adopt(command, instance_id, derived, injection.task_id); });
    } catch (const Error& error) {
        if (error.fault() != Fault::Unavailable) undeploy(engine, caller, derived.deployment_id, false);
        throw;
    }
}

}  // namespace sluice::runtime
