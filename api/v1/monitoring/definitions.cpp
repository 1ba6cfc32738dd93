#include "runtime/store/monitoring/definitions.h"

#include <algorithm>
#include <map>
#include <span>

#include "api/confinement.h"
#include "api/v1/monitoring/endpoints.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/monitoring/nodes.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;
using runtime::Census;
using runtime::Survey;

/// Designers see the definitions, but nothing of their instances.
Survey survey_for(const Call& call, Census& census) { return call.is_operator() ? census.survey() : Survey(); }

/// Writes versions with the sums of a survey.
class VersionWriter {
public:
    VersionWriter(const Call& call, const Survey& survey) : with_counts_(call.is_operator()) {
        for (const runtime::Slice& slice : survey.slices) {
            for (const store::Tally& tally : slice.counts->tallies) {
                if (!call.tenant || call.tenant == tally.tenant)
                    sums_[{tally.definition_id, tally.mark}] += tally.instances;
            }
        }
    }

    /// The first of the versions, with the counts of them all.
    void write(JsonWriter& out, std::span<const store::Version> versions) {
        const runtime::Definition& definition = versions.front().definition;
        out.begin_object().field("id", definition.id).field("key", definition.key).field("name", definition.name);
        out.field("version", definition.version).field("tenantId", definition.tenant);
        out.field("deploymentId", definition.deployment_id).field("deployTime", versions.front().deploy_time);
        out.field("suspended", definition.suspended);
        if (with_counts_) write_counts(out, versions);
        out.end_object();
    }

private:
    void write_counts(JsonWriter& out, std::span<const store::Version> versions) {
        out.key("counts").begin_object();
        for (const char* mark : {"running", "waiting", "failed", "overdue", "suspended", "completed", "cancelled"}) {
            std::int64_t sum = 0;
            for (const store::Version& version : versions) sum += sums_[{version.definition.id, mark}];
            out.field(mark, sum);
        }
        out.end_object();
    }

    bool with_counts_;
    /// By definition and mark.
    std::map<std::pair<std::string_view, std::string_view>, std::int64_t> sums_;
};

Response list(const Call& call, Census& census) {
    const Survey survey = survey_for(call, census);
    const std::vector<store::Version> versions = store::versions_of(call.database(), {}, call.tenant);
    VersionWriter writer(call, survey);
    JsonWriter out;
    out.begin_object().field("complete", survey.complete).key("definitions").begin_array();
    for (auto newest = versions.begin(); newest != versions.end();) {
        const auto next = std::find_if(newest, versions.end(), [&](const store::Version& other) {
            return other.definition.key != newest->definition.key ||
                   other.definition.tenant != newest->definition.tenant;
        });
        writer.write(out, {newest, next});
        newest = next;
    }
    return Response::json(out.end_array().end_object().take());
}

Response show(const Call& call, Census& census) {
    const runtime::DefinitionPtr definition = require_definition(call, call.id());
    const Survey survey = survey_for(call, census);
    VersionWriter writer(call, survey);
    JsonWriter out;
    out.begin_object().field("complete", survey.complete).field("description", definition->description);
    out.field("resourceName", definition->resource_name).key("versions").begin_array();
    for (const store::Version& version : store::versions_of(call.database(), definition->key, definition->tenant)) {
        writer.write(out, {&version, 1});
    }
    out.end_array().key("nodes").begin_array();
    const runtime::ModelPtr process = call.engine.models().of(*definition);
    for (const auto& [id, counts] : runtime::count_by_node(survey, definition->id, *process)) {
        out.begin_object().field("id", id).field("running", counts.running).field("failed", counts.failed).end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

Response show_durations(const Call& call, Census& census) {
    const runtime::ModelPtr process = call.engine.models().of(*require_definition(call, call.id()));
    JsonWriter out;
    out.begin_object().key("nodes").begin_array();
    for (const auto& [id, median] : runtime::typical_durations(call.engine, census, call.id(), *process)) {
        out.begin_object().field("id", id).field("milliseconds", median.count()).end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

}  // namespace

runtime::DefinitionPtr require_definition(const Call& call, const runtime::Id& id) {
    runtime::DefinitionPtr definition = call.engine.catalogue()->by_id(id);
    if (!definition) fail(Fault::NotFound, "Could not find a process definition with id {}.", quote(id));
    return definition;
}

void add_definitions(Router& router, Census& census) {
    router.add("GET definitions", [&census](const Call& call) { return list(call, census); });
    router.add("GET definitions/{}", [&census](const Call& call) { return show(call, census); });
    router.add("GET definitions/{}/durations", [&census](const Call& call) { return show_durations(call, census); });
    router.entrust(runtime::Privilege::Designer, {"GET definitions", "GET definitions/{}"});
    router.confine(confines_itself, {"definitions"});
    router.confine(path_names<Thing::Definition>, {"definitions/{}*"});
}

}  // namespace sluice::api
