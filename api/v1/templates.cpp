#include "api/v1/templates.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "api/v1/runs.h"
#include "bpmn/embedded.h"
#include "bpmn/value/json_verbatim.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/commands/instances.h"
#include "runtime/commands/templates.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;
using store::TemplateVersion;

constexpr int usual_page_size = 100;
constexpr int largest_page_size = 1000;
constexpr int any_number = std::numeric_limits<int>::max();

TemplateVersion version_named(const Call& call) {
    if (!call.parameter("version")) return runtime::require_template(call.engine, call.id());
    return runtime::require_template(call.engine, call.id(), count_in(call, "version", 0, any_number));
}

void write_summary(JsonWriter& out, const Call& call, const TemplateVersion& version) {
    out.field("uuid", version.uuid)
        .field("version", version.version)
        .field("name", version.name)
        .field("processDefinitionId", version.definition_id)
        .field("approveFlowId", version.approve_flow_id)
        .field("approvalStatus", runtime::approval_status(call.engine, version))
        .field_or_null("approvalInstanceId", version.approval_instance_id)
        .field("createUser", version.create_user)
        .field("createTime", version.create_time);
}

JsonWriter& write_summaries(JsonWriter& out, const Call& call, const std::vector<TemplateVersion>& versions) {
    out.begin_array();
    for (const TemplateVersion& version : versions) {
        write_summary(out.begin_object(), call, version);
        out.end_object();
    }
    return out.end_array();
}

/// What was sent, in its order, with the summary's fields in place of any of the same name.
Response show(const Call& call, const TemplateVersion& version, int status = 200) {
    JsonWriter summary;
    write_summary(summary.begin_object(), call, version);
    Json document = parse_json_verbatim(store::template_document(call.database(), version));
    document.update(parse_json(summary.end_object().take()));
    return Response::json(to_text(document), status);
}

Response list(const Call& call) {
    const store::TemplatePage page = store::list_templates(call.database(), call.parameter("name"), call.tenant,
                                                           count_in(call, "start", 0, any_number),
                                                           count_in(call, "size", usual_page_size, largest_page_size));
    JsonWriter out;
    write_summaries(out.begin_object().key("templates"), call, page.rows).field("total", page.total);
    return Response::json(out.end_object().take());
}

Response versions(const Call& call) {
    const TemplateVersion newest = runtime::require_template(call.engine, call.id());
    JsonWriter out;
    write_summaries(out.begin_object().key("versions"), call, store::template_versions(call.database(), newest.uuid));
    return Response::json(out.end_object().take());
}

Response start_run(const Call& call, const Body& body, runtime::Start start) {
    const Value parameters = body.value("params");
    if (!parameters.is_null() && (parameters.type() != Type::Json || parameters.is_list())) {
        fail(Fault::Invalid, "Expected an object for 'params', found {}", quote(parameters.to_string()));
    }
    if (!parameters.is_null()) start.variables = Body(parameters.text()).members();
    if (const Text run_id = body.text("runId")) {
        std::erase_if(start.variables, [](const auto& variable) { return variable.first == "runId"; });
        start.variables.emplace_back("runId", Value::string(*run_id));
    }
    start.as_run = true;
    if (const Text node_id = body.text("startNodeId"); node_id != "") start.node_id = node_id;

    const runtime::Execution instance = runtime::start_instance(call.engine, call.caller(), start).instance;
    JsonWriter out;
    out.begin_object().field("id", instance.id).field("processDefinitionId", instance.definition_id);
    return Response::json(out.end_object().take(), 201);
}

Response run_template(const Call& call) {
    const Body body = call.body();
    const TemplateVersion version = runtime::require_template(call.engine, call.id(), body.integer("version"));
    return start_run(call, body, {.definition_id = version.definition_id, .name = version.name});
}

Response run_definition(const Call& call) {
    const Body body = call.body();
    const std::string named = body.required_text("processDefinitionId");
    const auto catalogue = call.engine.catalogue();
    runtime::DefinitionPtr definition = catalogue->by_id(runtime::resolve_definition(call.engine, named));
    if (!definition || (call.tenant && definition->tenant != call.tenant))
        definition = catalogue->newest(named, call.tenant.value_or(""));
    if (!definition) fail(Fault::NotFound, "Could not find a template or process definition {}.", quote(named));
    return start_run(call, body, {.definition_id = definition->id, .name = definition->name});
}

Response schema(const Call& call) {
    const embedded::Files documents = embedded::documents();
    const auto found = documents.find(call.id());
    if (found == documents.end() || !call.id().ends_with(".schema.json")) {
        fail(Fault::NotFound, "There is no schema {}. openapi.json lists them.", quote(call.id()));
    }
    return {200, "application/schema+json", std::string(found->second), {}};
}

}  // namespace

void add_templates(Router& router) {
    router.add("POST templates", [](const Call& call) {
        return show(call,
                    runtime::save_template(call.engine, call.caller(), {}, call.request.body, call.tenant.value_or("")),
                    201);
    });
    router.add("GET templates", list);
    router.add("GET templates/{}", [](const Call& call) { return show(call, version_named(call)); });
    router.add("PUT templates/{}", [](const Call& call) {
        return show(call, runtime::save_template(call.engine, call.caller(), call.id(), call.request.body,
                                                 call.tenant.value_or("")));
    });
    router.add("DELETE templates/{}", [](const Call& call) {
        runtime::delete_template(call.engine, call.caller(), call.id());
        return Response::empty(204);
    });
    router.add("GET templates/{}/versions", versions);
    router.add("GET templates/{}/bpmn", [](const Call& call) {
        return Response{200, "application/xml", runtime::template_bpmn(call.engine, version_named(call)), {}};
    });
    router.add("POST templates/{}/runs", run_template);
    router.add("POST runs", run_definition);
    router.add("GET schemas/{}", schema).access = Access::User;
}

}  // namespace sluice::api
