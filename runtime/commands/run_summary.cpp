#include "runtime/commands/run_summary.h"

#include <map>
#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "runtime/commands/definitions.h"
#include "runtime/commands/status.h"
#include "runtime/store/runs.h"
#include "runtime/store/steps.h"

namespace sluice::runtime {
namespace {

/// A callback's `resultJson` may be any text.
void write_result(JsonWriter& json, const Text& result) {
    try {
        json.raw(to_text(parse_json(result.value_or("null"))));
    } catch (const Error&) {
        json.value(result);
    }
}

}  // namespace

std::string summarise_run(Engine& engine, const Id& instance_id) {
    const InstanceStatus status = instance_status(engine, instance_id);
    std::map<std::string, Text> requests;
    for (const Attempt& attempt : store::attempts_of(engine.database(), instance_id)) {
        requests[attempt.node_id] = attempt.request;
    }

    JsonWriter json;
    json.begin_object().field("name", require_definition(*engine.catalogue(), status.definition_id).name);
    json.key("params").raw(store::run_by_id(engine.database(), status.run_id).parameters);
    json.key("nodes").begin_array();
    for (const NodeStatus& node : status.nodes) {
        json.begin_object().field("id", node.id).field("name", node.name).field("status", node.status);
        json.field("message", node.message).key("params").raw(requests[node.id].value_or("{}"));
        write_result(json.key("result"), node.result);
        json.end_object();
    }
    return json.end_array().end_object().take();
}

}  // namespace sluice::runtime
