#include "api/v1/local_steps.h"

#include <array>

#include "bpmn/embedded.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "files/run_directory.h"
#include "runtime/commands/local_steps.h"
#include "runtime/commands/steps.h"
#include "runtime/store/local_steps.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

constexpr int most_held_steps = 64;
constexpr std::size_t longest_agent = 255;

struct Site {
    const files::FileSettings& files;
    std::string callback_url;
};

/// Empty if the step has ended since it was listed.
std::optional<files::Place> place_of(const Call& call, const runtime::Attempt& attempt) {
    try {
        return files::locate(call.engine, files::Address{attempt.instance_id, attempt.node_id, {}, attempt.id});
    } catch (const Error& error) {
        if (error.fault() != Fault::Conflict && error.fault() != Fault::NotFound) throw;
        return std::nullopt;
    }
}

void write_step(JsonWriter& out, const Site& site, const store::LocalStep& step, const files::Place& place) {
    const runtime::Attempt& attempt = step.attempt;
    const files::RunDirectory run(site.files, place.run_id);
    const std::string input = files::RunDirectory::input(place.slot);
    const std::string output = run.output(place.slot);
    out.begin_object().field("asyncTaskId", attempt.id).field("callbackUrl", site.callback_url);
    out.field("processInstanceId", attempt.instance_id).field("runId", place.run_id).field("nodeId", attempt.node_id);
    out.field("attempt", attempt.number).field("application", step.application).field("agent", step.agent);
    out.key("params").raw(attempt.request.value_or("{}"));
    out.field("inputDir", run.local(input)).field("outputDir", run.local(output));
    out.field("clusterInputDir", run.on_cluster(input)).field("clusterOutputDir", run.on_cluster(output)).end_object();
}

Response steps_of(const Call& call, const Site& site, const Text& agent) {
    JsonWriter out;
    out.begin_object().key("steps").begin_array();
    for (const store::LocalStep& step : store::local_steps_of(call.database(), *call.user, agent, call.tenant)) {
        if (const std::optional<files::Place> place = place_of(call, step.attempt)) write_step(out, site, step, *place);
    }
    return Response::json(out.end_array().end_object().take());
}

Response claim(const Call& call, const Site& site) {
    const Body body = call.body();
    const store::Claim claim{*call.user, body.required_text("agent"), body.texts("applications"),
                             body.integer("limit").value_or(1), call.tenant};
    if (claim.agent.size() > longest_agent) fail(Fault::Invalid, "'agent' has at most {} bytes", longest_agent);
    if (claim.limit < 0 || claim.limit > most_held_steps) {
        fail(Fault::Invalid, "Expected 0 to {} for 'limit', found {}", most_held_steps, claim.limit);
    }
    runtime::assign_local_steps(call.engine);
    store::claim_local_steps(call.database(), claim);
    return steps_of(call, site, claim.agent);
}

/// Unlike `asyncCallback`, whose names the operator may change, this one always has the form that the agent knows.
Response call_back(const Call& call) {
    using namespace runtime::statuses;
    const Body body = call.body();
    const auto readable = [&](std::string_view name) {
        const Text text = body.text(name);
        return text ? Text(printable(*text)) : text;
    };
    const Value details = body.value("details");
    const runtime::Callback callback{body.required_text("asyncTaskId"), body.required_text("status"),
                                     readable("message"), readable("resultJson"),
                                     details.is_null() ? Text() : details.to_string()};
    if (callback.status != success && callback.status != failed && callback.status != running) {
        fail(Fault::Invalid, "Expected SUCCESS, FAILED or RUNNING for 'status', found {}", quote(callback.status));
    }
    constexpr std::array outcomes{"accepted", "repeated", "stale"};
    const char* outcome = outcomes.at(static_cast<std::size_t>(runtime::call_back(call.engine, callback)));
    return Response::json(JsonWriter().begin_object().field("outcome", outcome).end_object().take());
}

Response agent_program(const Call& /*call*/) {
    return {200,
            "text/x-python; charset=utf-8",
            std::string(embedded::agent().at("sluice_agent.py")),
            {{"Content-Disposition", "attachment; filename=sluice_agent.py"}}};
}

}  // namespace

void add_local_steps(Router& router, const files::FileSettings& settings, const std::string& callback_url) {
    const Site site{settings, callback_url};
    const auto add = [&](std::string_view pattern, Endpoint endpoint) {
        router.add(pattern, std::move(endpoint)).access = Access::User;
    };
    add("GET local-steps", [site](const Call& call) {
        runtime::assign_local_steps(call.engine);
        return steps_of(call, site, std::nullopt);
    });
    add("POST local-steps/claim", [site](const Call& call) { return claim(call, site); });
    add("POST local-steps/callback", call_back);
    add("GET local-steps/sluice_agent.py", agent_program);
}

}  // namespace sluice::api
