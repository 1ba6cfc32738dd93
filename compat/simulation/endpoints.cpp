#include "compat/simulation/endpoints.h"

#include <array>
#include <map>

#include "api/confinement.h"
#include "api/v1/api.h"
#include "api/v1/approvals.h"
#include "api/v1/files.h"
#include "bpmn/value/text.h"
#include "runtime/commands/instances.h"
#include "runtime/commands/steps.h"
#include "runtime/commands/templates.h"
#include "runtime/commands/tenants.h"

namespace sluice::simulation {
namespace {

using api::Call;
using api::Response;
using runtime::Text;

/// The fields of a request, from its JSON body or else its parameters.
class Fields {
public:
    explicit Fields(const Call& call) {
        const bool is_form = call.request.header("Content-Type").starts_with("application/x-www-form-urlencoded") &&
                             !trim(call.request.body).starts_with('{');
        if (!is_form) {
            for (auto& [name, value] : call.body().members()) values_.emplace(name, std::move(value));
        }
        for (const auto& [name, value] : call.request.parameters) values_.emplace(name, Value::string(value));
    }

    /// Takes the field out, so that `rest` lacks it.
    Text take(const std::string& name) {
        const auto node = values_.extract(name);
        return node && !node.mapped().is_null() ? Text(node.mapped().to_string()) : std::nullopt;
    }

    std::string require(const std::string& name) {
        Text value = take(name);
        if (!value || value->empty()) fail(Fault::Invalid, "'{}' is required", name);
        return std::move(*value);
    }

    /// An object, which a parameter gives as JSON text.
    std::string take_object(const std::string& name) {
        std::string text = take(name).value_or("{}");
        if (!trim(text).starts_with('{'))
            fail(Fault::Invalid, "Expected a JSON object for '{}', found {}", name, quote(text));
        return text;
    }

    /// The members of that object, and then the fields that are left, which a frontend may send flat instead.
    runtime::NamedValues take_with_rest(const std::string& name) {
        runtime::NamedValues members = api::Body(take_object(name)).members();
        for (const auto& member : members) values_.erase(member.first);
        members.insert(members.end(), values_.begin(), values_.end());
        return members;
    }

    /// A JSON object of the fields that are left; empty if there are none.
    [[nodiscard]] Text rest() const {
        if (values_.empty()) return std::nullopt;
        JsonWriter out;
        out.begin_object();
        for (const auto& [name, value] : values_) value.write(out.key(name));
        return out.end_object().take();
    }

private:
    std::map<std::string, Value> values_;
};

Response envelope(int status, std::string_view message, std::string_view data) {
    JsonWriter out;
    out.begin_object()
        .field("code", status)
        .field("success", status == 200)
        .field("message", message)
        .key("data")
        .raw(data);
    return Response::json(out.end_object().take(), status);
}

Response refusal(int status, Fault /*fault*/, std::string_view message) { return envelope(status, message, "null"); }

/// `action` writes the fields of `data`, if it has any.
api::Endpoint enveloped(void (*action)(const Call&, Fields&, JsonWriter&)) {
    return [action](const Call& call) {
        Fields fields(call);
        JsonWriter data;
        action(call, fields, data.begin_object());
        const std::string text = data.end_object().take();
        return envelope(200, "OK", text == "{}" ? "null" : text);
    };
}

std::string named_run(Fields& fields) {
    const Text id = fields.take("runId");
    return id ? fields.take("processInstanceId").value_or(*id) : fields.require("processInstanceId");
}

runtime::Id running_instance(const Call& call, Fields& fields) {
    return runtime::resolve_running_instance(call.engine, named_run(fields));
}

runtime::Id definition_of(const Call& call, Fields& fields, const std::string& run_id = {}) {
    return runtime::resolve_definition(call.engine, fields.require("processDefinitionId"), run_id);
}

void save_parameters(const Call& call, Fields& fields, JsonWriter& /*data*/) {
    const std::string run_id = fields.require("runId");
    const runtime::store::NodeKey key{definition_of(call, fields, run_id), run_id, fields.require("nodeId")};
    fields.take("processInstanceId");
    runtime::save_parameters(call.engine, {call.caller()}, key, runtime::as_object(fields.take_with_rest("params")));
}

void start(const Call& call, Fields& fields, JsonWriter& data) {
    runtime::Start request{
        .definition_id = definition_of(call, fields), .node_id = fields.take("startNodeId"), .as_run = true};
    request.variables = fields.take_with_rest("variables");
    if (request.node_id && request.node_id->empty()) request.node_id.reset();
    data.field("processInstanceId", runtime::start_instance(call.engine, call.caller(), request).instance.id);
}

void link_run(const Call& call, Fields& fields, JsonWriter& /*data*/) {
    const std::string run_id = fields.require("runId");
    const std::string definition_id = definition_of(call, fields, run_id);
    runtime::link_run(call.engine, call.caller(), definition_id, run_id,
                      runtime::resolve_instance(call.engine, fields.require("processInstanceId")));
}

void call_back(const Call& call, Fields& fields, JsonWriter& data) {
    using namespace runtime::statuses;
    const auto readable = [](const Text& text) { return text ? Text(printable(*text)) : text; };
    const runtime::Callback callback{fields.require("asyncTaskId"), to_upper(fields.require("status")),
                                     readable(fields.take("message")), readable(fields.take("resultJson")),
                                     fields.rest()};
    if (callback.status != success && callback.status != failed && callback.status != running) {
        fail(Fault::Invalid, "Expected SUCCESS, FAILED or RUNNING for 'status', found {}", quote(callback.status));
    }
    constexpr std::array outcomes{"accepted", "repeated", "stale"};
    data.field("outcome", outcomes.at(static_cast<std::size_t>(runtime::call_back(call.engine, callback))));
}

void continue_step(const Call& call, Fields& fields, JsonWriter& /*data*/) {
    runtime::continue_step(call.engine, call.caller(), running_instance(call, fields),
                           fields.require("taskDefinitionKey"));
}

Response preview(const Call& call, const files::FileSettings& files) {
    Fields fields(call);
    return envelope(
        200, "OK",
        api::preview_inputs(call.engine, files, {named_run(fields), fields.require("nodeId"), fields.take("round")}));
}

void retry_to_node(const Call& call, Fields& fields, JsonWriter& data) {
    const runtime::Rewind request{fields.require("targetNodeId"),
                                  api::same_word(fields.take("allBranches").value_or(""), "true")};
    const runtime::Repairer by{call.caller(), api::checked_comment(fields.take("reason"))};
    api::write_report(data, runtime::rewind(call.engine, by, running_instance(call, fields), request));
}

/// The rule for a user who is bound to a tenant. Only with a definition can a runId be a new one.
void names_own_run(const Call& call) {
    Fields fields(call);
    const Text model = fields.take("processDefinitionId");
    api::require_model_in_tenant(call, model);
    if (const std::string id = fields.take("processInstanceId").value_or(""); !id.empty())
        api::require_run_in_tenant(call, id);
    if (const Text run_id = fields.take("runId")) {
        model ? runtime::require_own_or_new_run(call.engine, *run_id, *call.tenant)
              : api::require_run_in_tenant(call, *run_id);
    }
}

}  // namespace

api::Surface process_endpoints(std::string prefix, const files::FileSettings& files) {
    api::Surface surface{{std::move(prefix)}, {}, refusal};
    api::Router& router = surface.router;
    router.add("POST saveParamsByDefinitionId", enveloped(save_parameters));
    router.add("POST startByProcessDefinitionId", enveloped(start));
    router.add("POST updateNodeParamProcessInstanceId", enveloped(link_run));
    // The asyncTaskId is the credential.
    router.add("POST asyncCallback", enveloped(call_back)).access = api::Access::Anyone;
    router.add("POST continueServiceTask", enveloped(continue_step));
    router.add("POST previewNodeInputFiles", [&files](const Call& call) { return preview(call, files); });
    router.add("POST retryToNode", enveloped(retry_to_node));
    router.confine(names_own_run,
                   {"saveParamsByDefinitionId", "startByProcessDefinitionId", "updateNodeParamProcessInstanceId",
                    "continueServiceTask", "previewNodeInputFiles", "retryToNode"});
    return surface;
}

}  // namespace sluice::simulation
