#include "compat/flowable/diagrams.h"

#include "bpmn/draw/draw.h"
#include "bpmn/value/text.h"
#include "compat/flowable/endpoints.h"
#include "compat/flowable/files.h"
#include "compat/flowable/model_json/model.h"
#include "runtime/commands/status.h"
#include "runtime/store/lists/runtime_lists.h"
#include "runtime/store/repository.h"

namespace sluice::flowable {
namespace {

namespace store = runtime::store;
using api::Call;
using api::Response;
using bpmn::draw::Format;
using runtime::Definition;
using runtime::Text;

Definition definition_of(const Call& call, const runtime::Id& id) {
    return store::get(call.database(), store::definitions(), id);
}

std::string model_file(const Call& call, const Definition& definition) {
    Text file = store::resource_content(call.database(), definition.deployment_id, definition.resource_name);
    if (!file) fail(Fault::NotFound, "The process definition '{}' is no longer deployed", definition.id);
    return std::move(*file);
}

/// Empty if the caller has no wish.
std::optional<Format> wanted_format(const Call& call) {
    const std::string format = to_lower(call.parameter("format").value_or(""));
    if (format == "png") return Format::Png;
    if (format == "svg") return Format::Svg;
    if (!format.empty()) fail(Fault::Invalid, "The format must be png or svg, not {}", quote(format));
    // Only in first place: browsers list it for every image, and pages written for Flowable expect a PNG.
    if (call.request.header("Accept").starts_with("image/svg+xml")) return Format::Svg;
    return std::nullopt;
}

Response drawing(const Call& call, const Definition& definition, const bpmn::draw::Marks& marks = {}) {
    const Format format = wanted_format(call).value_or(Format::Png);
    Response response = file_response(format == Format::Png ? "diagram.png" : "diagram.svg",
                                      draw_process(model_file(call, definition), definition.key, format, marks));
    response.headers.emplace_back("Vary", "Accept");
    return response;
}

Response show_image(const Call& call) {
    const Definition definition = definition_of(call, call.id());
    if (const Text& name = definition.diagram_resource_name; name && !wanted_format(call)) {
        Text supplied = store::resource_content(call.database(), definition.deployment_id, *name);
        if (supplied) return file_response(*name, std::move(*supplied));
    }
    return drawing(call, definition);
}

Response show_diagram(const Call& call) {
    const runtime::Position position = runtime::position_of(call.engine, call.id());
    return drawing(call, definition_of(call, position.definition_id), position.marks);
}

Response show_model(const Call& call) {
    const Definition definition = definition_of(call, call.id());
    return Response::json(model_json(model_file(call, definition), definition.resource_name));
}

}  // namespace

Text generated_image(const Call& call, const runtime::Id& deployment_id, std::string_view name) {
    for (const Definition& definition : store::definitions_of(call.database(), deployment_id)) {
        if (definition.diagram_resource_name != name) continue;
        return draw_process(model_file(call, definition), definition.key, Format::Png);
    }
    return std::nullopt;
}

void add_diagrams(api::Router& router) {
    router.add("GET repository/process-definitions/{}/image", show_image);
    router.add("GET repository/process-definitions/{}/model", show_model);
    router.add("GET runtime/process-instances/{}/diagram", show_diagram);
}

}  // namespace sluice::flowable
