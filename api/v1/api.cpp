#include "api/v1/api.h"

#include <algorithm>

#include "api/v1/access.h"
#include "api/v1/approvals.h"
#include "api/v1/checks.h"
#include "api/v1/description.h"
#include "api/v1/directory.h"
#include "api/v1/repairs.h"
#include "api/v1/rights.h"
#include "api/v1/runs.h"
#include "api/v1/sync.h"
#include "api/v1/templates.h"
#include "runtime/commands/approvals/oversight.h"
#include "runtime/commands/executions.h"
#include "runtime/commands/status.h"
#include "runtime/commands/steps.h"

namespace sluice::api {
namespace {

using runtime::NodeStatus;

/// RFC 9457.
Response problem(int status, Fault /*fault*/, std::string_view message) {
    JsonWriter out;
    out.begin_object().field("type", "about:blank").field("title", title_of(status)).field("status", status);
    return {status, "application/problem+json", out.field("detail", message).end_object().take(), {}};
}

runtime::Id instance_of(const Call& call) { return runtime::resolve_instance(call.engine, call.id()); }

void write_nodes(JsonWriter& out, std::string_view name, const std::vector<NodeStatus>& nodes) {
    out.key(name).begin_array();
    for (const NodeStatus& node : nodes) {
        out.begin_object().field("id", node.id).field("name", node.name).field("status", node.status);
        if (!node.tokens.empty()) out.field("asyncTaskId", node.tokens.front());
        if (node.tokens.size() > 1) write_texts(out, "asyncTaskIds", node.tokens);
        if (node.attempt > 0) out.field("attempt", node.attempt);
        if (node.external_id) out.field("externalId", node.external_id);
        if (node.message) out.field("message", node.message);
        if (node.result) out.field("resultJson", node.result);
        out.end_object();
    }
    out.end_array();
}

void write_progress(JsonWriter& out, const std::vector<NodeStatus>& nodes) {
    const auto is_among = [](std::vector<std::string_view> statuses) {
        return [statuses = std::move(statuses)](const NodeStatus& node) {
            return std::find(statuses.begin(), statuses.end(), node.status) != statuses.end();
        };
    };
    const auto done = std::count_if(nodes.begin(), nodes.end(), is_among({"SUCCESS", "SKIPPED", "TIMEOUT"}));
    const auto current = std::find_if(nodes.begin(), nodes.end(),
                                      is_among({"RUNNING", "WAITING_USER", "WAITING_CALLBACK", "SUSPENDED", "ERROR"}));
    const bool busy = current != nodes.end();
    out.key("progress").begin_object().field("totalStep", nodes.size()).field("currentStep", done + (busy ? 1 : 0));
    out.field("currentStepName", busy ? Text(current->name.value_or(current->id)) : Text()).end_object();
}

Response show(const runtime::InstanceStatus& status) {
    JsonWriter out;
    out.begin_object()
        .field("id", status.id)
        .field_or_null("runId", status.run_id)
        .field_or_null("processDefinitionId", status.definition_id)
        .field("status", status.status);
    write_progress(out, status.nodes);
    write_nodes(out, "nodes", status.nodes);
    return Response::json(out.end_object().take());
}

/// An asyncTaskId lets its holder finish the step, which taking part in the instance does not.
Response show_instance(const Call& call) {
    runtime::InstanceStatus status = runtime::instance_status(call.engine, call.id());
    if (!call.entitled) {
        for (NodeStatus& node : status.nodes) node.tokens.clear();
    }
    return show(status);
}

/// The status after an action, unless the instance has ended without history.
Response show_outcome(const Call& call, const runtime::store::Located& located) {
    const std::optional<runtime::InstanceStatus> status = runtime::find_status(call.engine, located);
    return status ? show(*status) : Response::empty(204);
}

/// Runs the action on a running instance.
Endpoint acting(void (*action)(const Call&, const runtime::Id&)) {
    return [action](const Call& call) {
        const runtime::store::Located located = runtime::locate(call.engine, call.id());
        action(call, runtime::require_running(located));
        return show_outcome(call, located);
    };
}

Response cancel(const Call& call) {
    const runtime::store::Located located = runtime::locate(call.engine, call.id());
    runtime::cancel_run(call.engine, call.caller(), located, call.body().text("reason").value_or("cancelled"));
    return show_outcome(call, located);
}

template <const std::string_view& action>
void mend_node(const Call& call, const runtime::Id& id) {
    const Body body = call.body();
    runtime::repair(call.engine, repairer_of(call, body), {id, {}}, repair_of(body, action, call.arguments[1]));
}

void fail_node(const Call& call, const runtime::Id& id) {
    runtime::fail_node(call.engine, repairer_of(call, call.body()), id, call.arguments[1]);
}

void suspend(const Call& call, const runtime::Id& id) {
    const Body body = call.body();
    runtime::hold_instance(call.engine, actor_of(call, body), id, body.text("resumeOn"));
}

template <void (*command)(runtime::Engine&, const runtime::Actor&, const runtime::Id&)>
void with_reason(const Call& call, const runtime::Id& id) {
    command(call.engine, actor_of(call, call.body()), id);
}

Response rewind(const Call& call) {
    const Body body = call.body();
    const runtime::Rewind request{body.required_text("target"), body.flag("allBranches"), body.flag("dryRun"),
                                  variables_in(body)};
    const runtime::Id id = runtime::resolve_running_instance(call.engine, call.id());
    JsonWriter out;
    out.begin_object().field("dryRun", request.dry_run);
    write_report(out, runtime::rewind(call.engine, repairer_of(call, body), id, request));
    return Response::json(out.end_object().take());
}

Response rewind_targets(const Call& call) {
    JsonWriter out;
    write_nodes(out.begin_object(), "targets", runtime::rewind_targets(call.engine, instance_of(call)));
    return Response::json(out.end_object().take());
}

}  // namespace

void write_texts(JsonWriter& out, std::string_view name, const std::vector<std::string>& texts) {
    out.key(name).begin_array();
    for (const std::string& text : texts) out.value(text);
    out.end_array();
}

void write_report(JsonWriter& out, const runtime::RewindReport& report) {
    write_texts(out, "reset", report.reset);
    write_texts(out, "kept", report.kept);
    write_texts(out, "failed", report.failed);
}

Surface v1_surface() {
    Surface surface{{"/api/v1"}, {}, problem};
    Router& router = surface.router;
    router.add("GET openapi.json", [](const Call&) { return Response::json(openapi_description()); }).access =
        Access::User;
    add_access_rules(router);
    add_rights(router);
    add_sync(router);
    add_directory(router);
    add_approval_verbs(router);
    add_inbox(router);
    add_requests(router);
    add_runs(router);
    add_repairs(router);
    add_templates(router);
    add_checks(router);
    router.add("GET instances/{}", show_instance);
    router.add("POST instances/{}/rewind", rewind);
    router.add("GET instances/{}/rewind-targets", rewind_targets);
    router.add("POST instances/{}/nodes/{}/continue", acting([](const Call& call, const runtime::Id& id) {
                   runtime::continue_step(call.engine, call.caller(), id, call.arguments[1]);
               }));
    router.add("POST instances/{}/nodes/{}/retry", acting(mend_node<runtime::repairs::retry>));
    router.add("POST instances/{}/nodes/{}/force-pass", acting(mend_node<runtime::repairs::force_pass>));
    router.add("POST instances/{}/nodes/{}/start", acting([](const Call& call, const runtime::Id& id) {
                   runtime::start_ad_hoc_activity(call.engine, call.caller(), id, call.arguments[1]);
               }));
    router.add("POST instances/{}/nodes/{}/fail", acting(fail_node));
    router.add("POST instances/{}/pause", acting(suspend));
    router.add("POST instances/{}/suspend", acting(suspend));
    router.add("POST instances/{}/resume", acting(with_reason<runtime::release_instance>));
    router.add("POST instances/{}/terminate", acting(with_reason<runtime::terminate_instance>));
    router.add("POST instances/{}/cancel", cancel);
    return surface;
}

}  // namespace sluice::api
