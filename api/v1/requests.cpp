/// What an inbox needs besides tasks: what a person can do with an instance, what was asked for, and who is who.
#include <set>

#include "api/confinement.h"
#include "api/participants.h"
#include "api/v1/api.h"
#include "api/v1/approvals.h"
#include "bpmn/value/text.h"
#include "runtime/commands/approvals/offers.h"
#include "runtime/commands/runs.h"
#include "runtime/store/people.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

/// A search gives only a few people, which is enough to pick one.
constexpr int most_people_found = 10;

/// By variable, how the model's first form property for it calls it and its values.
void write_labels(JsonWriter& out, const bpmn::Process& process) {
    std::set<std::string_view> seen;
    for (const bpmn::Node& node : process.nodes) {
        for (const bpmn::FormProperty& property : node.form) {
            if (property.variable.empty() || !seen.insert(property.variable).second) continue;
            out.begin_object().field("variable", property.variable).field("name", property.name);
            out.key("enumValues").begin_array();
            for (const auto& [id, name] : property.choices)
                out.begin_object().field("id", id).field("name", name).end_object();
            out.end_array().end_object();
        }
    }
}

Response show_request(const Call& call) {
    const store::Located located = runtime::locate(call.engine, call.id());
    JsonWriter out;
    write_texts(out.begin_object(), "actions",
                located.running ? runtime::offer_on_instance(call.engine, actor_of(call, Body("")), located.instance_id)
                                : std::vector<std::string>());
    out.key("labels").begin_array();
    if (const runtime::DefinitionPtr definition = call.engine.catalogue()->by_id(located.definition_id))
        write_labels(out, *call.engine.models().of(*definition));
    return Response::json(out.end_array().end_object().take());
}

Response list_people(const Call& call) {
    std::vector<std::string> ids;
    for (const auto& [name, value] : call.request.parameters) {
        if (name == "id") ids.push_back(printable(value));
    }
    const std::string text = printable(trim(call.parameter("search").value_or("")));
    // Someone who is bound to no tenant, and is no operator, is not shown the tenants' people.
    const Text tenant = call.is_operator() ? call.tenant : call.tenant.value_or("");
    JsonWriter out;
    out.begin_object().key("data").begin_array();
    for (const auto& [id, name] : store::people_named(call.database(), ids, text, most_people_found, tenant))
        out.begin_object().field("id", id).field("name", name).end_object();
    return Response::json(out.end_array().end_object().take());
}

}  // namespace

void add_requests(Router& router) {
    router.add("GET instances/{}/request", show_request);
    router.admit(takes_part, {"GET instances/{}/request"});
    router.add("GET people", list_people).access = Access::User;
    router.confine(confines_itself, {"people"});
}

}  // namespace sluice::api
