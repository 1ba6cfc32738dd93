#include "api/v1/checks.h"

#include "api/confinement.h"
#include "bpmn/draw/interchange.h"
#include "bpmn/value/text.h"
#include "runtime/commands/checks.h"

namespace sluice::api {
namespace {

constexpr std::string_view zip_signature = "PK";

Part upload_of(const Call& call) {
    for (Part& part : call.request.parts) {
        if (!part.file_name.empty()) return std::move(part);
    }
    std::string& body = call.request.body;
    if (body.empty()) fail(Fault::Invalid, "Expected a file, as the body or as a multipart file.");
    std::string name = call.parameter("name").value_or(body.starts_with(zip_signature) ? "models.zip" : "model.bpmn");
    return {.file_name = std::move(name), .content = std::move(body)};
}

Response check(const Call& call) {
    Part file = upload_of(call);
    const runtime::HandlerSettings handlers = call.engine.handlers ? *call.engine.handlers : runtime::HandlerSettings();
    runtime::Checked checked = runtime::check_upload(printable(file.file_name), std::move(file.content), handlers);
    if (!call.engine.bridge) runtime::warn_of_unbound(checked, call.engine.bindings.get());
    return Response::json(runtime::report_as_json({checked}));
}

Response lay_out(const Call& call) {
    return {200, "application/xml; charset=utf-8", bpmn::draw::with_layout(upload_of(call).content), {}};
}

}  // namespace

void add_checks(Router& router) {
    router.add("POST checks", check);
    router.add("POST layouts", lay_out);
    router.entrust(runtime::Privilege::Designer, {"checks", "layouts"});
    router.confine(confines_itself, {"checks", "layouts"});
}

}  // namespace sluice::api
