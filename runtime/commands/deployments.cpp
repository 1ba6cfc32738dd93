#include "runtime/commands/deployments.h"

#include <algorithm>

#include "bpmn/value/text.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/commands/deployable.h"
#include "runtime/delegates/unbound.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/links.h"
#include "runtime/store/erasure.h"
#include "runtime/store/repair_log.h"
#include "runtime/store/repository.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

using bpmn::Event;

constexpr std::size_t longest_id = 64;

/// By Flowable's naming, the image that was deployed beside the model, or else the one that is drawn on request.
Text diagram_name(const bpmn::LoadedProcess& loaded, const std::vector<bpmn::Resource>& resources) {
    const std::string& model = loaded.resource_name;
    const std::string stem = model.substr(0, model.size() - (to_lower(model).ends_with("bpmn") ? 4 : 10));
    for (const std::string& prefix : {stem + loaded.process->key + ".", stem}) {
        for (const char* suffix : {"png", "jpg", "gif", "svg"}) {
            const auto named = [&](const bpmn::Resource& each) { return each.name == prefix + suffix; };
            if (std::any_of(resources.begin(), resources.end(), named)) return prefix + suffix;
        }
    }
    return loaded.process->has_diagram ? Text(stem + loaded.process->key + ".png") : std::nullopt;
}

Definition define(Command& command, const Deployment& deployment, const bpmn::LoadedProcess& loaded, int version) {
    const bpmn::Process& process = *loaded.process;
    Definition definition;
    const Id unique = command.new_id();
    definition.id = fmt::format("{}:{}:{}", process.key, version, unique);
    if (definition.id.size() > longest_id) definition.id = unique;
    definition.deployment_id = deployment.id;
    definition.key = process.key;
    definition.tenant = deployment.tenant;
    definition.resource_name = loaded.resource_name;
    definition.version = version;
    definition.name = process.name;
    definition.description = process.documentation;
    definition.category = process.category;
    const auto* start = process.scope.start ? std::get_if<Event>(&process.scope.start->details) : nullptr;
    definition.has_start_form = start && start->form_key;
    definition.has_diagram = process.has_diagram;
    return definition;
}

void subscribe_start(Command& command, Root& root, const Definition& definition, const Node& node) {
    Subscription start;
    start.id = command.new_id();
    start.type = subscription_type(node.as<Event>());
    start.name = evaluate_alone(node.as<Event>().name).to_string();
    start.activity_id = node.id;
    start.tenant = definition.tenant;
    start.definition_id = definition.id;
    if (node.is_event(Event::Trigger::Message)) start.configuration = definition.id;
    start.create_time = command.now();
    root.subscriptions.insert(std::move(start));
}

/// Makes the timers and subscriptions that start instances of the definition.
void arm_starts(Command& command, Root& root, const Definition& definition, const bpmn::Process& process) {
    for (const Node* node : process.scope.nodes) {
        if (node->kind != Kind::StartEvent) continue;
        const auto& event = node->as<Event>();
        if (event.trigger == Event::Trigger::Timer) {
            Job job = new_job(command, handlers::start_timer);
            job.definition_id = definition.id;
            job.tenant = definition.tenant;
            set_start_timer(root, std::move(job), *node);
        } else if (event.trigger == Event::Trigger::Message || event.trigger == Event::Trigger::Signal) {
            subscribe_start(command, root, definition, *node);
        }
    }
}

void disarm_starts(Root& root) {
    for (const Subscription* subscription : root.subscriptions.all()) root.subscriptions.remove(*subscription);
    for (const Job* job : root.jobs.all()) {
        if (job->handler == handlers::start_timer) root.jobs.remove(*job);
    }
}

/// A message starts one definition at most.
void claim_messages(Command& command, const Root& root, const std::vector<Id>& replaced) {
    for (const Subscription* start : root.subscriptions.all()) {
        if (start->type != "message") continue;
        std::vector<Subscription> others =
            store::start_subscriptions(command.database(), "message", start->name, start->tenant);
        std::erase_if(others, [&](const Subscription& other) {
            return std::find(replaced.begin(), replaced.end(), other.definition_id) != replaced.end();
        });
        if (!others.empty()) {
            fail(Fault::Invalid, "The message '{}' of the start event '{}' already starts another process definition",
                 start->name, start->activity_id);
        }
    }
}

void link_starters(Run& run, const bpmn::Process& process) {
    for (const bool group : {false, true}) {
        for (const std::string& name : group ? process.starter_groups : process.starter_users) {
            Link link;
            link.type = "candidate";
            (group ? link.group : link.user) = name;
            link.definition_id = run.root.id;
            add_link(run, std::move(link));
        }
    }
}

/// Removes the definition's own rows, and gives its starts back to the version before it.
void retire(Command& command, const Definition& definition) {
    Root& root = command.root(definition.id);
    disarm_starts(root);
    for (const Job* job : root.jobs.all()) root.jobs.remove(*job);
    for (const Link* link : root.links.all()) root.links.remove(*link);
    const std::optional<Definition> other = store::newest_definition_outside(command.database(), definition);
    if (other && other->version < definition.version) {
        Root& previous = command.root(other->id);
        arm_starts(command, previous, *other, command.model(previous, other->id));
    }
}

void cancel_instances_of(Command& command, const std::vector<Id>& definition_ids, const std::vector<Id>& root_ids) {
    const Ending ending = Ending::cancellation("deleted deployment");
    for (const Id& id : root_ids) {
        Run run(command, command.root(id));
        run.quiet = true;
        for (const Execution* instance : run.root.executions.all()) {
            const bool concerned =
                !instance->gone && instance->is_instance() &&
                std::count(definition_ids.begin(), definition_ids.end(), instance->definition_id) > 0;
            // A caller of another deployment stays at its call activity, from where it can be moved or rewound.
            if (concerned) discard(run, *instance, ending);
        }
    }
}

}  // namespace

Deployed deploy_in(Command& command, const Deployment& deployment, const std::vector<bpmn::Resource>& resources,
                   const std::vector<bpmn::LoadedProcess>& processes) {
    std::vector<DefinitionPtr> previous;
    std::vector<Id> replaced;
    for (const bpmn::LoadedProcess& loaded : processes) {
        previous.push_back(command.catalogue().newest(loaded.process->key, deployment.tenant));
        if (previous.back()) replaced.push_back(previous.back()->id);
    }
    command.take(replaced);
    for (const Id& id : replaced) disarm_starts(command.root(id));

    Deployed deployed{deployment, {}};
    Deployment& row = deployed.deployment;
    row.id = row.parent_id = command.new_id();
    row.time = command.now();
    command.change_catalogue(store::insert_deployment(row));
    for (const bpmn::Resource& resource : resources)
        command.also(store::insert_resource(command.new_id(), row.id, resource));

    for (std::size_t index = 0; index < processes.size(); ++index) {
        Definition definition =
            define(command, row, processes[index], previous[index] ? previous[index]->version + 1 : 1);
        definition.diagram_resource_name = diagram_name(processes[index], resources);
        command.also(store::insert_definition(definition));
        Run run(command, command.new_root(definition.id));
        arm_starts(command, run.root, definition, *processes[index].process);
        claim_messages(command, run.root, replaced);
        link_starters(run, *processes[index].process);
        deployed.definitions.push_back(std::move(definition));
    }
    return deployed;
}

Deployment deploy(Engine& engine, Caller caller, const Deployment& deployment,
                  const std::vector<bpmn::Resource>& resources) {
    const std::vector<bpmn::LoadedProcess> processes = load_deployable(resources, engine.clock().now());
    Deployment deployed = engine.run(std::move(caller), [&](Command& command) {
        return deploy_in(command, deployment, resources, processes).deployment;
    });
    if (!engine.bridge) log_unbound(resources, engine.bindings.get());
    // These were loaded without the aliases.
    if (!engine.models().aliases.empty()) return deployed;
    for (const bpmn::LoadedProcess& loaded : processes) engine.models().remember(deployed.id, loaded.process);
    return deployed;
}

void undeploy(Engine& engine, Caller caller, const Id& id, bool cascade) {
    engine.run(std::move(caller), [&](Command& command) {
        store::Database& database = command.database();
        if (!store::deployment_by_id(database, id))
            fail(Fault::NotFound, "Could not find a deployment with id '{}'.", id);
        const std::vector<Definition> definitions = store::definitions_of(database, id);
        std::vector<Id> definition_ids;
        definition_ids.reserve(definitions.size());
        for (const Definition& definition : definitions) definition_ids.push_back(definition.id);
        const std::vector<Id> root_ids = store::roots_of_definitions(database, definition_ids);
        if (!cascade && !root_ids.empty()) {
            fail(Fault::Conflict,
                 "The deployment '{}' has {} running instances. Delete them first, or pass cascade=true.", id,
                 root_ids.size());
        }

        std::vector<Id> all_roots = root_ids;
        all_roots.insert(all_roots.end(), definition_ids.begin(), definition_ids.end());
        command.take(all_roots);
        for (const Definition& definition : definitions) retire(command, definition);
        cancel_instances_of(command, definition_ids, root_ids);
        command.also(store::require_no_other_roots(definition_ids, root_ids));
        if (cascade) {
            command.also(store::erase_instances_of(definition_ids));
            command.also(store::erase_repairs_of(definition_ids));
        }
        command.change_catalogue(store::delete_deployment(id));
    });
    engine.models().forget(id);
}

}  // namespace sluice::runtime
