#include "api/v1/repairs.h"

#include "api/confinement.h"
#include "api/v1/approvals.h"
#include "api/v1/pages.h"
#include "bpmn/value/text.h"
#include "runtime/commands/runs.h"
#include "runtime/rewind/drawn.h"
#include "runtime/store/repair_log.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

Text as_filter(const Text& given) { return given && !given->empty() ? Text(printable(*given)) : Text(); }

store::DeadLetterFilter filter_in_query(const Call& call) {
    return dead_letter_filter(call, [&](std::string_view name) { return call.parameter(name); });
}

/// Names the process and the node as they were drawn.
void write_place(JsonWriter& out, const Call& call, const runtime::Id& definition_id, const std::string& element_id) {
    const runtime::DefinitionPtr definition =
        definition_id.empty() ? nullptr : call.engine.catalogue()->by_id(definition_id);
    const runtime::ModelPtr model = definition ? call.engine.models().of(*definition) : nullptr;
    const bpmn::Node* node = model ? model->find(element_id) : nullptr;
    out.field_or_null("processDefinitionId", definition_id);
    out.field("processDefinitionKey", definition ? Text(definition->key) : Text());
    out.field("processName", definition ? definition->name : Text());
    out.field_or_null("nodeId", node ? runtime::drawn_id(*node) : element_id);
    out.field("nodeName", node ? runtime::drawn_name(*node) : Text());
}

Response list_groups(const Call& call) {
    const Window window(call);
    const store::DeadLetterGroups groups =
        store::dead_letter_groups(call.database(), filter_in_query(call), window.start, window.size);
    JsonWriter head;
    head.begin_object().field("jobs", groups.jobs);
    const auto write = [&](JsonWriter& out, const store::DeadLetterGroup& group) {
        out.field("id", group.id).field("cause", group.cause).field("jobs", group.jobs);
        write_place(out, call, group.definition_id, group.element_id);
        out.field("handler", group.handler).field("jobId", group.job_id).field("message", group.message);
        out.field("oldest", group.oldest).field("newest", group.newest);
    };
    return show_page(window, groups.page, write, std::move(head));
}

Response list_jobs(const Call& call) {
    const Window window(call);
    return show_page(window, store::dead_letters(call.database(), filter_in_query(call), window.start, window.size),
                     [](JsonWriter& out, const store::DeadLetter& letter) {
                         out.field("id", letter.id).field_or_null("processInstanceId", letter.instance_id);
                         out.field_or_null("processDefinitionId", letter.definition_id);
                         out.field("businessKey", letter.business_key).field("message", letter.message);
                         out.field("createTime", letter.create_time);
                     });
}

Endpoint mending(std::string_view action) {
    return [action](const Call& call) {
        const Body body = call.body();
        runtime::repair(call.engine, repairer_of(call, body), {{}, call.id()}, repair_of(body, action));
        return Response::empty(204);
    };
}

Response edit_variables(const Call& call) {
    const Body body = call.body();
    const runtime::VariableEdit edit{body.text("executionId").value_or(""), variables_in(body), body.texts("remove")};
    if (edit.values.empty() && edit.removals.empty()) fail(Fault::Invalid, "Give 'variables' or 'remove'");
    runtime::edit_variables(call.engine, repairer_of(call, body),
                            runtime::resolve_running_instance(call.engine, call.id()), edit);
    return Response::empty(204);
}

/// A parameter, to be read like a member of a body.
Body parameter_as_body(const Call& call, const std::string& name) {
    return Body(JsonWriter().begin_object().field(name, as_filter(call.parameter(name))).end_object().take());
}

Response list_log(const Call& call) {
    const auto text = [&](std::string_view name) { return as_filter(call.parameter(name)); };
    const auto time = [&](const std::string& name) { return parameter_as_body(call, name).time(name); };
    const store::RepairLogFilter filter{.instance_id = text("processInstanceId"),
                                        .bulk_id = text("bulkId"),
                                        .action = text("action"),
                                        .user = text("operator"),
                                        .tenant = call.tenant,
                                        .text = text("text"),
                                        .after = time("after"),
                                        .before = time("before")};
    const Window window(call);
    return show_page(window, store::repair_log(call.database(), filter, window.start, window.size),
                     [&](JsonWriter& out, const store::RepairEntry& entry) {
                         out.field("id", entry.id).field("time", entry.time).field("action", entry.action);
                         out.field("operator", entry.user).field("reason", entry.reason);
                         out.field_or_null("processInstanceId", entry.instance_id);
                         out.field("businessKey", entry.business_key).field_or_null("bulkId", entry.bulk_id);
                         write_place(out, call, entry.definition_id, entry.node_id);
                         out.key("changes").raw(entry.changes);
                     });
}

}  // namespace

runtime::Repairer repairer_of(const Call& call, const Body& body) {
    return {call.caller(), actor_of(call, body).comment};
}

runtime::Repairer repairer_of(const Call& call) { return repairer_of(call, parameter_as_body(call, "reason")); }

runtime::Repair repair_of(const Body& body, std::string_view action, std::string node_id) {
    return {std::string(action), std::move(node_id), variables_in(body), body.flag("allBranches")};
}

store::DeadLetterFilter dead_letter_filter(const Call& call, const std::function<Text(std::string_view)>& given) {
    return {.group_id = as_filter(given("group")),
            .definition_key = as_filter(given("processDefinitionKey")),
            .definition_id = as_filter(given("processDefinitionId")),
            .instance_id = as_filter(given("processInstanceId")),
            .text = as_filter(given("text")),
            .tenant = call.tenant};
}

void add_repairs(Router& router) {
    router.add("GET dead-letters/groups", list_groups);
    router.add("GET dead-letters/jobs", list_jobs);
    router.add("POST dead-letters/jobs/{}/retry", mending(runtime::repairs::retry));
    router.add("POST dead-letters/jobs/{}/force-pass", mending(runtime::repairs::force_pass));
    router.add("POST instances/{}/variables", edit_variables);
    router.add("GET repairs", list_log);
    router.confine(confines_itself, {"dead-letters/groups", "dead-letters/jobs", "repairs"});
    router.confine(path_names<Thing::Job>, {"dead-letters/jobs/{}*"});
    add_bulk_repairs(router);
}

}  // namespace sluice::api
