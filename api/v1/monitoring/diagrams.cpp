#include "api/confinement.h"
#include "api/v1/monitoring/endpoints.h"
#include "bpmn/draw/sheet.h"
#include "bpmn/load/xml.h"
#include "bpmn/value/json_writer.h"
#include "runtime/monitoring/nodes.h"
#include "runtime/store/repository.h"

namespace sluice::api {
namespace {

/// Within JSON, so that no browser takes what a user wrote for a page.
Response sheet(std::string_view file, const Text& key) {
    try {
        const std::string xml = bpmn::draw::write_sheet(file, key);
        return Response::json(JsonWriter().begin_object().field("xml", xml).end_object().take());
    } catch (const bpmn::XmlError& error) {
        fail(Fault::Invalid, "Line {}: {}", error.line, error.what());
    }
}

Response show_diagram(const Call& call) {
    const runtime::DefinitionPtr definition = require_definition(call, call.id());
    const Text file =
        runtime::store::resource_content(call.database(), definition->deployment_id, definition->resource_name);
    if (!file) fail(Fault::NotFound, "The process definition '{}' is no longer deployed", definition->id);
    return sheet(*file, definition->key);
}

/// What the node does in its chain; empty for the wrapper and its events, and outside a chain.
std::string_view step_of(const bpmn::Node& node) {
    const bpmn::Chain* chain = node.chain;
    if (!chain) return {};
    if (&node == chain->confirm) return "confirm";
    if (&node == chain->submit) return "submit";
    if (&node == chain->wait) return "wait";
    if (&node == chain->check) return "check";
    return &node == chain->last ? "review" : "";
}

Response show_outline(const Call& call) {
    const runtime::ModelPtr process = call.engine.models().of(*require_definition(call, call.id()));
    JsonWriter out;
    out.begin_object().key("activities").begin_array();
    for (const bpmn::Node& node : process->nodes) {
        out.begin_object().field("id", node.id).field("name", node.name).field("type", node.type);
        out.field("shape", runtime::shape_of(node)).field_or_null("parentId", node.parent ? node.parent->id : "");
        if (node.chain) {
            out.field("taskId", node.chain->id)
                .field("executor", node.chain->executor)
                .field_or_null("step", step_of(node));
        }
        out.end_object();
    }
    out.end_array().key("flows").begin_array();
    for (const bpmn::SequenceFlow& flow : process->flows) {
        out.begin_object().field("id", flow.id).field("source", flow.source->id).field("target", flow.target->id);
        out.end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

}  // namespace

void add_diagrams(Router& router) {
    router.add("GET definitions/{}/diagram", show_diagram);
    router.add("GET definitions/{}/outline", show_outline);
    router.add("POST diagrams", [](const Call& call) { return sheet(call.request.body, call.parameter("key")); });
    router.entrust(runtime::Privilege::Designer, {"definitions/{}/diagram", "definitions/{}/outline", "diagrams"});
    router.confine(confines_itself, {"diagrams"});
}

}  // namespace sluice::api
