#include "runtime/commands/bulk_repairs.h"

#include <map>
#include <set>

#include "api/confinement.h"
#include "api/v1/pages.h"
#include "api/v1/repairs.h"
#include "bpmn/value/text.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;
using Subjects = std::vector<runtime::RepairSubject>;

std::string_view action_in(const Body& body) {
    static const std::map<std::string, std::string_view> actions{{"retry", runtime::repairs::retry},
                                                                 {"force-pass", runtime::repairs::force_pass},
                                                                 {"rewind", runtime::repairs::rewind}};
    const std::string name = body.required_text("action");
    const auto found = actions.find(name);
    if (found == actions.end())
        fail(Fault::Invalid, "Expected 'action' to be retry, force-pass or rewind, found {}", quote(name));
    return found->second;
}

Body object_in(const Body& body, std::string_view name) {
    const Value given = body.value(name);
    if (given.type() != Type::Json || given.is_list()) fail(Fault::Invalid, "Expected '{}' to be an object", name);
    return Body(given.text());
}

/// A misspelt filter must not widen a repair to everything.
void refuse_unknown(const Body& filter, const std::set<std::string, std::less<>>& known) {
    for (const auto& [name, value] : filter.members()) {
        if (!known.contains(name)) fail(Fault::Invalid, "There is no filter called {}", quote(name));
    }
}

Subjects dead_letters_in(const Call& call, const Body& given) {
    std::set<std::string, std::less<>> known{"jobIds"};
    store::DeadLetterFilter filter = dead_letter_filter(call, [&](std::string_view name) {
        known.emplace(name);
        return given.text(name);
    });
    refuse_unknown(given, known);
    for (const std::string& id : given.texts("jobIds")) filter.job_ids.push_back(printable(id));
    if (given.has("jobIds") && filter.job_ids.empty()) return {};
    return store::dead_letter_subjects(call.database(), filter, runtime::most_in_bulk_repair + 1);
}

Subjects subjects_in(const Call& call, const Body& body) {
    if (body.has("deadLetters") == body.has("processInstanceIds"))
        fail(Fault::Invalid, "Give exactly one of 'deadLetters' and 'processInstanceIds'");
    if (body.has("deadLetters")) return dead_letters_in(call, object_in(body, "deadLetters"));
    Subjects subjects;
    const std::vector<std::string> ids = body.texts("processInstanceIds");
    for (const std::string& id : std::set(ids.begin(), ids.end())) {
        if (call.tenant) require_in_tenant(call, Thing::Execution, id);
        subjects.push_back({printable(id), {}});
    }
    return subjects;
}

void write_bulk(JsonWriter& out, const store::BulkRepair& bulk) {
    const char* ending = bulk.skipped > 0 ? "STOPPED" : "DONE";
    out.field("id", bulk.id).field("status", bulk.end_time ? ending : bulk.stopped ? "STOPPING" : "RUNNING");
    out.field("action", bulk.action).field_or_null("nodeId", bulk.node_id);
    out.field("operator", bulk.user).field("reason", bulk.reason).field("total", bulk.total);
    out.field("repaired", bulk.total - bulk.pending - bulk.failed - bulk.skipped).field("pending", bulk.pending);
    out.field("failed", bulk.failed).field("skipped", bulk.skipped);
    out.field("createTime", bulk.create_time).field("endTime", bulk.end_time);
}

Response show(const Call& call, const runtime::Id& id, int status = 200) {
    JsonWriter out;
    write_bulk(out.begin_object(), runtime::find_bulk_repair(call.engine, id, call.tenant));
    return Response::json(out.end_object().take(), status);
}

Response begin(const Call& call) {
    const Body body = call.body();
    const std::string_view action = action_in(body);
    const std::string node_id =
        action == runtime::repairs::rewind ? body.required_text("nodeId") : body.text("nodeId").value_or("");
    const runtime::Repair request = repair_of(body, action, printable(node_id));
    const runtime::Repairer by = repairer_of(call, body);
    return show(call, runtime::begin_bulk_repair(call.engine, by, call.tenant, subjects_in(call, body), request), 202);
}

Response list(const Call& call) {
    const Window window(call);
    return show_page(window, store::bulk_repairs(call.database(), {}, call.tenant, window.start, window.size),
                     write_bulk);
}

Response list_failures(const Call& call) {
    const runtime::Id id = runtime::find_bulk_repair(call.engine, call.id(), call.tenant).id;
    const Window window(call);
    return show_page(window, store::failed_items(call.database(), id, window.start, window.size),
                     [](JsonWriter& out, const store::BulkItem& item) {
                         out.field("number", item.number).field_or_null("processInstanceId", item.subject.instance_id);
                         out.field_or_null("jobId", item.subject.job_id).field("error", item.error);
                     });
}

Response stop(const Call& call) {
    const runtime::Id id = runtime::find_bulk_repair(call.engine, call.id(), call.tenant).id;
    runtime::stop_bulk_repair(call.engine, call.caller(), id);
    return show(call, id);
}

}  // namespace

void add_bulk_repairs(Router& router) {
    router.add("POST bulk-repairs", begin);
    router.add("GET bulk-repairs", list);
    router.add("GET bulk-repairs/{}", [](const Call& call) { return show(call, call.id()); });
    router.add("GET bulk-repairs/{}/failures", list_failures);
    router.add("POST bulk-repairs/{}/stop", stop);
    router.confine(confines_itself, {"bulk-repairs*"});
}

}  // namespace sluice::api
