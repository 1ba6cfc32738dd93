#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/confinement.h"
#include "api/v1/monitoring/endpoints.h"
#include "api/v1/runs.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/commands/runs.h"
#include "runtime/monitoring/nodes.h"
#include "runtime/monitoring/search.h"
#include "runtime/store/monitoring/definitions.h"
#include "runtime/store/monitoring/portraits.h"
#include "runtime/store/roots.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

constexpr int usual_page = 25;
constexpr int largest_page = 1000;
/// A page costs time and memory for each row before it.
constexpr int furthest_start = 100'000;

Time time_in(const Call& call, const std::string& name, Time otherwise) {
    const Text text = call.parameter(name);
    const std::optional<Time> time = text ? parse_time(*text) : otherwise;
    if (!time) fail(Fault::Invalid, "Expected an ISO 8601 date for '{}', found {}", name, quote(text.value_or("")));
    return *time;
}

store::Span span_in(const Call& call, const std::string& stem) {
    return {time_in(call, stem + "After", Time::min()), time_in(call, stem + "Before", Time::max())};
}

std::vector<std::string> marks_for(const std::string& state) {
    if (state == "ended") return {"completed", "cancelled"};
    constexpr std::array known{"running", "waiting",   "failed",    "overdue",
                               "queued",  "suspended", "completed", "cancelled"};
    if (std::find(known.begin(), known.end(), state) == known.end()) {
        fail(Fault::Invalid, "Expected {} or ended for 'state', found {}", fmt::join(known, ", "), quote(state));
    }
    return {state};
}

void narrow_to_node(const Call& call, const std::string& node_id, store::InstanceFilter& filter) {
    const Text definition_id = call.parameter("processDefinitionId");
    const std::string state = call.parameter("state").value_or("running");
    if (!definition_id || (state != "running" && state != "failed")) {
        fail(Fault::Invalid, "'nodeId' needs 'processDefinitionId', and the state running or failed");
    }
    if (call.tenant) require_in_tenant(call, Thing::Definition, definition_id);
    filter.marks = {state + " at"};
    filter.activities =
        runtime::activities_of(*call.engine.models().of(*require_definition(call, *definition_id)), node_id);
    if (filter.activities.empty()) fail(Fault::Invalid, "The process has no node {}", quote(node_id));
}

std::optional<std::vector<runtime::Id>> definitions_in(const Call& call) {
    if (const Text id = call.parameter("processDefinitionId")) return std::vector{*id};
    const Text key = call.parameter("processDefinitionKey");
    if (!key) return std::nullopt;
    std::vector<runtime::Id> ids;
    for (const store::Version& version : store::versions_of(call.database(), key, {}))
        ids.push_back(version.definition.id);
    return ids;
}

store::InstanceFilter filter_in(const Call& call) {
    store::InstanceFilter filter{.definition_ids = definitions_in(call),
                                 .tenant = call.tenant_for(call.parameter("tenantId")),
                                 .text = call.parameter("search"),
                                 .started = span_in(call, "started"),
                                 .ended = span_in(call, "ended")};
    if (const Text state = call.parameter("state")) filter.marks = marks_for(*state);
    if (const Text node_id = call.parameter("nodeId")) narrow_to_node(call, *node_id, filter);
    if (filter.marks.empty() && !filter.ended.is_unbounded()) filter.marks = marks_for("ended");
    const Text name = call.parameter("variableName");
    const Text value = call.parameter("variableValue");
    if (name.has_value() != value.has_value()) fail(Fault::Invalid, "'variableName' and 'variableValue' go together");
    if (name && value) filter.variable = store::InstanceFilter::Variable{*name, *value};
    return filter;
}

Response search(const Call& call, runtime::Census& census) {
    const runtime::InstancePage page =
        runtime::find_instances(call.engine, census, filter_in(call), count_in(call, "start", 0, furthest_start),
                                count_in(call, "size", usual_page, largest_page));
    JsonWriter out;
    out.begin_object().field("complete", page.complete).field("total", page.total);
    out.field("totalIsExact", page.total_is_exact).key("instances");
    return Response::json(out.raw(store::summaries_as_json(call.database(), page.ids)).end_object().take());
}

Response show_details(const Call& call) {
    const runtime::Id id = runtime::locate(call.engine, call.id()).instance_id;
    if (id.empty()) fail(Fault::NotFound, "The run {} has not started.", quote(call.id()));
    Text details = store::details_as_json(call.database(), id, store::root_of_past_instance(call.database(), id));
    if (!details) fail(Fault::NotFound, "The process instance {} has ended and left no history.", quote(call.id()));
    return Response::json(std::move(*details));
}

}  // namespace

void add_instances(Router& router, runtime::Census& census) {
    router.add("GET instances", [&census](const Call& call) { return search(call, census); });
    router.add("GET instances/{}/details", show_details);
    router.confine(confines_itself, {"instances"});
}

}  // namespace sluice::api
