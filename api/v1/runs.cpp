#include "api/v1/runs.h"

#include <limits>

#include "api/v1/repairs.h"
#include "bpmn/value/count.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/commands/runs.h"
#include "runtime/commands/steps.h"
#include "runtime/commands/templates.h"
#include "runtime/runs/drawing.h"
#include "runtime/store/statuses.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

constexpr int usual_page = 100;
constexpr int largest_page = 1000;

Endpoint listing(std::string_view name, std::string (*find)(store::Database&, const store::RunSearch&)) {
    return [name, find](const Call& call) {
        const store::RunSearch search{call.parameter("status"),
                                      call.parameter("processDefinitionId"),
                                      call.parameter("runId"),
                                      count_in(call, "start", 0, std::numeric_limits<int>::max()),
                                      count_in(call, "size", usual_page, largest_page),
                                      call.tenant};
        JsonWriter out;
        return Response::json(out.begin_object().key(name).raw(find(call.database(), search)).end_object().take());
    };
}

Response list_attempts(const Call& call) {
    JsonWriter out;
    out.begin_object().key("attempts").begin_array();
    for (const runtime::Attempt& attempt : runtime::attempts_of(call.engine, call.id(), call.arguments[1])) {
        out.begin_object().field("attempt", attempt.number).field("status", attempt.status);
        out.field_or_null("executor", attempt.executor).field("externalId", attempt.external_id);
        out.field("log", attempt.log).field("message", attempt.message);
        out.field("requestJson", attempt.request).field("resultJson", attempt.result);
        out.field("createTime", attempt.create_time).field("updateTime", attempt.update_time).end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

Response show_predecessors(const Call& call) {
    const auto definition = call.engine.catalogue()->by_id(runtime::locate(call.engine, call.id()).definition_id);
    return Response::json(definition ? runtime::predecessors_in(*call.engine.models().of(*definition)) : "{}");
}

Response show_run_parameters(const Call& call) {
    return Response::json(runtime::run_parameters(call.engine, call.id()));
}

Text definition_named(const Call& call) {
    const Text named = call.parameter("processDefinitionId");
    return named ? Text(runtime::resolve_definition(call.engine, *named, call.id())) : named;
}

Response save_run_parameters(const Call& call) {
    runtime::save_run_parameters(call.engine, repairer_of(call), call.id(), definition_named(call).value_or(""),
                                 call.body().members());
    return show_run_parameters(call);
}

store::NodeKey node_of(const Call& call) {
    return runtime::node_of_run(call.engine, call.id(), definition_named(call), call.arguments[1]);
}

Response show_node_parameters(const Call& call) {
    return Response::json(store::node_parameters(call.database(), node_of(call)).value_or("{}"));
}

Response save_node_parameters(const Call& call) {
    runtime::save_parameters(call.engine, repairer_of(call), node_of(call), runtime::as_object(call.body().members()));
    return show_node_parameters(call);
}

}  // namespace

int count_in(const Call& call, std::string_view name, int otherwise, int most) {
    const Text text = call.parameter(name);
    return text ? read_count(*text, name, most) : otherwise;
}

void add_runs(Router& router) {
    router.add("GET runs", listing("runs", store::runs_as_json));
    router.add("GET dead-letters", listing("deadLetters", store::dead_letters_as_json));
    router.add("GET instances/{}/nodes/{}/attempts", list_attempts);
    router.add("GET instances/{}/predecessors", show_predecessors);
    router.add("GET instances/{}/params", show_run_parameters);
    router.add("PUT instances/{}/params", save_run_parameters);
    router.add("GET instances/{}/nodes/{}/params", show_node_parameters);
    router.add("PUT instances/{}/nodes/{}/params", save_node_parameters);
}

}  // namespace sluice::api
