#include "runtime/store/repository.h"

#include <algorithm>

#include "bpmn/value/text.h"
#include "compat/flowable/diagrams.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/files.h"
#include "compat/flowable/paging.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/deployments.h"
#include "runtime/store/lists/runtime_lists.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;

Response deploy(const Call& call) {
    api::Part& file = uploaded_file(call);
    const std::string name =
        bpmn::is_deployable(file.file_name) || !bpmn::is_deployable(file.name) ? file.file_name : file.name;

    runtime::Deployment deployment;
    deployment.name = call.parameter("deploymentName").value_or("");
    if (deployment.name->empty()) deployment.name = name.substr(0, name.find('.'));
    deployment.key = call.parameter("deploymentKey");
    deployment.tenant = call.tenant_for(call.field("tenantId")).value_or("");
    deployment = runtime::deploy(call.engine, call.caller(), deployment, bpmn::unpack(name, std::move(file.content)));
    return object(
        call, [&](Shape& out) { write_deployment(out, deployment); }, 201);
}

std::vector<std::string> resource_names(const Call& call) {
    return store::resource_names(call.database(), store::get(call.database(), store::deployments(), call.id()).id);
}

void write_resource(Shape& out, const std::string& name) {
    out.field("id", name)
        .field("url", out.url(paths::deployments, out.call.id() + "/resources/" + name))
        .field("contentUrl", out.url(paths::deployments, out.call.id() + "/resourcedata/" + name))
        .field("mediaType", media_type(name))
        .field("type", bpmn::is_model(name) ? "processDefinition" : "resource");
}

[[noreturn]] void no_resource(const Id& deployment_id, std::string_view name) {
    fail(Fault::NotFound, "Could not find a resource with name '{}' in deployment '{}'.", name, deployment_id);
}

Response show_resource(const Call& call) {
    const std::vector<std::string> names = resource_names(call);
    if (std::find(names.begin(), names.end(), call.arguments[1]) == names.end())
        no_resource(call.id(), call.arguments[1]);
    return object(call, [&](Shape& out) { write_resource(out, call.arguments[1]); });
}

Response resource_content(const Call& call, const Id& deployment_id, std::string_view name) {
    Text content = store::resource_content(call.database(), deployment_id, name);
    if (!content) content = generated_image(call, deployment_id, name);
    if (!content) no_resource(deployment_id, name);
    return file_response(name, std::move(*content));
}

Response change_definition(const Call& call) {
    const Body body = call.body();
    const std::string action = body.text("action").value_or("");
    runtime::Definition definition;
    if (body.text("category")) {
        definition = runtime::categorise_definition(call.engine, call.caller(), call.id(), body.text("category"));
    } else if (action == "suspend" || action == "activate") {
        definition =
            runtime::switch_definition(call.engine, call.caller(), call.id(),
                                       {action == "suspend", body.flag("includeProcessInstances"), body.time("date")});
    } else {
        store::get(call.database(), store::definitions(), call.id());
        unknown_action(action);
    }
    return object(call, [&](Shape& out) { write_definition(out, definition); });
}

}  // namespace

void add_repository(Router& router) {
    router.add("POST repository/deployments", deploy);
    router.add("GET repository/deployments", paged(store::deployments(), write_deployment));
    router.add("GET repository/deployments/{}", single(store::deployments(), write_deployment));
    router.add("DELETE repository/deployments/{}", [](const Call& call) {
        runtime::undeploy(call.engine, call.caller(), call.id(), call.asks("cascade"));
        return Response::empty(204);
    });
    router.add("GET repository/deployments/{}/resources",
               [](const Call& call) { return objects(call, resource_names(call), write_resource); });
    router.add("GET repository/deployments/{}/resources/*", show_resource);
    router.add("GET repository/deployments/{}/resourcedata/*",
               [](const Call& call) { return resource_content(call, call.id(), call.arguments[1]); });

    router.add("GET repository/process-definitions", paged(store::definitions(), write_definition));
    router.add("GET repository/process-definitions/{}", single(store::definitions(), write_definition));
    router.add("PUT repository/process-definitions/{}", change_definition);
    router.add("GET repository/process-definitions/{}/resourcedata", [](const Call& call) {
        const runtime::Definition definition = store::get(call.database(), store::definitions(), call.id());
        return resource_content(call, definition.deployment_id, definition.resource_name);
    });
}

}  // namespace sluice::flowable
