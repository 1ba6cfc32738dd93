#include "runtime/commands/templates.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/deployments.h"
#include "runtime/commands/instances.h"
#include "runtime/runs/drawing.h"
#include "runtime/runs/handlers.h"
#include "runtime/store/repository.h"
#include "runtime/store/roots.h"
#include "runtime/store/tenants.h"

namespace sluice::runtime {
namespace {

using store::TemplateVersion;

/// Tells a template's definitions from all others with no query.
constexpr std::string_view key_prefix = "template-";

constexpr std::string_view needs_none = "NONE";
constexpr std::string_view pending = "PENDING";
constexpr std::string_view approved = "APPROVED";
constexpr std::string_view rejected = "REJECTED";

DefinitionPtr approval_flow(Command& command, const std::string& key_or_id, const std::string& tenant) {
    DefinitionPtr flow = command.catalogue().by_id(key_or_id);
    if (!flow || (!tenant.empty() && flow->tenant != tenant)) flow = command.catalogue().newest(key_or_id, tenant);
    if (!flow) fail(Fault::Invalid, "approveFlowId {} is no process definition's key or id", quote(key_or_id));
    Engine& engine = command.engine();
    if (!keeps_activities(engine.models().of(*flow)->history.value_or(engine.history_level))) {
        fail(Fault::Invalid, "The approval {} needs the history level activity or more, or its outcome is lost",
             quote(key_or_id));
    }
    return flow;
}

Id start_approval(Command& command, const TemplateVersion& version, const Definition& flow) {
    const Start start{.name = version.name,
                      .business_key = version.uuid,
                      .variables = {{"templateUuid", Value::string(version.uuid)},
                                    {"templateVersion", Value::integer(version.version)},
                                    {"templateName", Value::string(version.name.value_or(""))}}};
    return start_in(command, flow, nullptr, start).instance.id;
}

TemplateVersion next_version(Command& command, const Text& uuid, const bpmn::templates::Document& document) {
    TemplateVersion next;
    if (uuid) {
        const TemplateVersion newest = require_template(command.engine(), *uuid);
        next.version = newest.version + 1;
        next.name = newest.name;
        next.approve_flow_id = newest.approve_flow_id;
    }
    next.uuid = uuid ? *uuid : command.new_id();
    if (document.name) next.name = document.name;
    if (document.approve_flow_id) next.approve_flow_id = document.approve_flow_id;
    if (next.approve_flow_id == "") next.approve_flow_id.reset();
    next.create_user = command.user();
    next.create_time = command.now();
    return next;
}

bool was_voted_down(Engine& engine, const Id& instance_id) {
    for (const Variable& variable : store::past_variables(engine.database(), instance_id, instance_id)) {
        if (variable.name == "approved") return to_lower(variable.value.to_string()) == "false";
    }
    return false;
}

}  // namespace

bpmn::templates::Document read_template(std::string_view json, const HandlerSettings* handlers) {
    const HandlerSettings settings = handlers ? *handlers : HandlerSettings();
    return bpmn::templates::read_document(
        json, [&](const std::string& name) -> std::optional<bpmn::templates::Handler> {
            const Value mapping = mapping_for(name, settings);
            if (mapping.is_null()) return std::nullopt;
            return bpmn::templates::Handler{mapping.json().at("executor"), mapping.text()};
        });
}

TemplateVersion save_template(Engine& engine, Caller caller, const Text& uuid, std::string_view json,
                              const std::string& tenant) {
    const bpmn::templates::Document document = read_template(json, engine.handlers.get());
    bpmn::templates::Compiled compiled;
    Id deployment_id;
    TemplateVersion saved = engine.run(std::move(caller), [&](Command& command) {
        TemplateVersion version = next_version(command, uuid, document);
        // A command that runs again gets the same uuid.
        if (compiled.processes.empty()) compiled = compile(document, std::string(key_prefix) + version.uuid);
        const std::string home =
            uuid ? store::tenant_of(command.database(), store::Thing::Template, *uuid).value_or(tenant) : tenant;
        const Deployed deployed =
            deploy_in(command, {.name = version.name, .tenant = home}, {compiled.file}, compiled.processes);
        deployment_id = deployed.deployment.id;
        version.definition_id = deployed.definitions.front().id;
        if (version.approve_flow_id) {
            version.approval_instance_id =
                start_approval(command, version, *approval_flow(command, *version.approve_flow_id, home));
        }
        command.also(store::insert_template(version, document.text, document.content));
        if (uuid) {
            record_drawing(command, version.definition_id, *compiled.processes.front().process);
            command.also(store::carry_over_runs(version));
        }
        return version;
    });
    engine.models().remember(deployment_id, compiled.processes.front().process);
    return saved;
}

void delete_template(Engine& engine, Caller caller, const Id& uuid) {
    engine.run(std::move(caller), [&](Command& command) {
        command.change_catalogue(store::mark_template_deleted(require_template(engine, uuid).uuid));
    });
}

TemplateVersion require_template(Engine& engine, const Id& uuid, std::optional<int> version) {
    if (auto found = store::template_version(engine.database(), uuid, version)) return std::move(*found);
    if (version) fail(Fault::NotFound, "Could not find version {} of a template with uuid {}.", *version, quote(uuid));
    fail(Fault::NotFound, "Could not find a template with uuid {}.", quote(uuid));
}

std::string template_bpmn(Engine& engine, const TemplateVersion& version) {
    const Definition definition = require_definition(*engine.catalogue(), version.definition_id);
    return store::resource_content(engine.database(), definition.deployment_id, definition.resource_name).value_or("");
}

Id resolve_definition(Engine& engine, const Id& definition_or_template, const std::string& id_or_run) {
    if (definition_or_template.empty() || engine.catalogue()->by_id(definition_or_template))
        return definition_or_template;
    return store::definition_for_run(engine.database(), definition_or_template, id_or_run)
        .value_or(definition_or_template);
}

std::string_view approval_status(Engine& engine, const TemplateVersion& version) {
    if (!version.approve_flow_id) return needs_none;
    if (version.approved) return approved;
    const std::optional<store::InstanceEnd> end = store::instance_end(engine.database(), version.approval_instance_id);
    if (!end) return rejected;
    if (!end->ended) return pending;
    PastInstance past;
    past.delete_reason = end->delete_reason;
    return past.ended_itself() && !was_voted_down(engine, version.approval_instance_id) ? approved : rejected;
}

void admit_template_run(Command& command, const Definition& definition) {
    if (!definition.key.starts_with(key_prefix)) return;
    const std::optional<TemplateVersion> version = store::template_of_definition(command.database(), definition.id);
    if (!version) return;
    if (version->deleted) fail(Fault::Conflict, "The template '{}' has been deleted", version->uuid);
    const std::string_view status = approval_status(command.engine(), *version);
    if (status == pending || status == rejected) {
        fail(Fault::Conflict, "Version {} of the template '{}' cannot be run: its approval, the instance '{}', {}",
             version->version, version->uuid, version->approval_instance_id,
             status == pending ? "is still running" : "did not pass. Save a new version to ask again.");
    }
    if (status == approved && !version->approved) command.also(store::mark_template_approved(*version));
}

}  // namespace sluice::runtime
