#include "api/v1/approvals.h"

#include <algorithm>
#include <array>

#include "api/v1/api.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/people.h"
#include "runtime/commands/approvals/decisions.h"
#include "runtime/commands/approvals/handovers.h"
#include "runtime/commands/approvals/oversight.h"
#include "runtime/commands/approvals/returns.h"
#include "runtime/commands/approvals/tampering.h"
#include "runtime/commands/steps.h"
#include "runtime/store/approvals.h"

namespace sluice::api {
namespace {

using runtime::Actor;
using runtime::Engine;
using runtime::Id;

constexpr std::size_t longest_comment = 2000;

runtime::People users_in(const Body& body) {
    runtime::People users = runtime::distinct(body.texts("users"));
    if (users.empty() || users.size() > runtime::most_seats) {
        fail(Fault::Invalid, "Expected 'users' to list from 1 to {} people", runtime::most_seats);
    }
    return users;
}

/// Nothing if the body has no `form`.
std::optional<runtime::FormEntries> form_in(const Body& body) {
    const Value given = body.value("form");
    if (given.is_null()) return std::nullopt;
    if (given.type() != Type::Json || given.is_list())
        fail(Fault::Invalid, "Expected 'form' to be an object of property ids and texts");
    runtime::FormEntries entries;
    for (const auto& [id, value] : Body(given.text()).members())
        entries[id] = value.is_null() ? Text() : value.to_string();
    return entries;
}

/// All that the body would write.
runtime::NamedValues writes_in(const Body& body) {
    runtime::NamedValues values = variables_in(body);
    for (const auto& [id, text] : form_in(body).value_or(runtime::FormEntries()))
        values.emplace_back(id, text ? Value::string(*text) : Value());
    return values;
}

runtime::Ballot::Position position_in(const Body& body) {
    constexpr std::array<std::string_view, 3> names{"before", "after", "parallel"};
    const std::string name = body.required_text("position");
    const auto* found = std::find(names.begin(), names.end(), to_lower(name));
    if (found == names.end())
        fail(Fault::Invalid, "Expected 'position' to be before, after or parallel, found {}", quote(name));
    return static_cast<runtime::Ballot::Position>(found - names.begin());
}

using Verb = void (*)(Engine&, const Actor&, const Id&, const Body&);

template <void (*command)(Engine&, const Actor&, const Id&)>
void with_no_fields(Engine& engine, const Actor& actor, const Id& id, const Body& /*body*/) {
    command(engine, actor, id);
}

template <runtime::Verdict verdict>
void answer(Engine& engine, const Actor& actor, const Id& id, const Body& body) {
    runtime::answer(engine, actor, id, verdict, variables_in(body), form_in(body));
}

/// The command judges the right, so any user may call.
void on_task(Router& router, const std::string& name, Verb verb) {
    const auto endpoint = [verb](const Call& call) {
        const Body body = call.body();
        if (!call.is_operator())
            runtime::refuse_tampering_from_task(call.engine, call.caller(), call.id(), writes_in(body));
        verb(call.engine, actor_of(call, body), call.id(), body);
        return Response::json(JsonWriter().begin_object().field("id", call.id()).end_object().take());
    };
    router.add("POST tasks/{}/" + name, endpoint).access = Access::User;
}

void on_instance(Router& router, const std::string& name, Verb verb) {
    const auto endpoint = [verb](const Call& call) {
        const Body body = call.body();
        const Id id = runtime::resolve_running_instance(call.engine, call.id());
        if (!call.is_operator())
            runtime::refuse_tampering_at_resubmission(call.engine, call.caller(), id, variables_in(body));
        verb(call.engine, actor_of(call, body), id, body);
        JsonWriter out;
        out.begin_object().field("id", id);
        for (const auto& instance : runtime::store::flow_instances(call.database(), {id}))
            out.field("status", instance.status);
        return Response::json(out.end_object().take());
    };
    router.add("POST instances/{}/" + name, endpoint).access = Access::User;
}

Response list_return_targets(const Call& call) {
    JsonWriter out;
    out.begin_object().key("targets").begin_array();
    for (const runtime::ReturnTarget& target :
         runtime::return_targets(call.engine, actor_of(call, Body("")), call.id())) {
        out.begin_object().field("id", target.id).field("name", target.name).end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

Response transfer_all(const Call& call) {
    const Body body = call.body();
    const runtime::BulkTransfer done = runtime::transfer_all(
        call.engine, actor_of(call, body), body.required_text("from"), body.required_text("to"), call.tenant);
    JsonWriter out;
    write_texts(out.begin_object().field("transferred", done.transferred), "skipped", done.skipped);
    return Response::json(out.end_object().take());
}

void add_task_verbs(Router& router) {
    on_task(router, "approve", answer<runtime::Verdict::Approve>);
    on_task(router, "reject", answer<runtime::Verdict::Reject>);
    on_task(router, "accept", with_no_fields<runtime::accept>);
    on_task(router, "reclaim", with_no_fields<runtime::reclaim_task>);
    on_task(router, "take-back", with_no_fields<runtime::take_back>);
    on_task(router, "transfer", [](Engine& engine, const Actor& actor, const Id& id, const Body& body) {
        runtime::transfer_task(engine, actor, id, body.required_text("to"));
    });
    on_task(router, "delegate", [](Engine& engine, const Actor& actor, const Id& id, const Body& body) {
        runtime::lend_task(engine, actor, id, body.required_text("to"), body.time("until"));
    });
    on_task(router, "add-signer", [](Engine& engine, const Actor& actor, const Id& id, const Body& body) {
        runtime::add_signers(engine, actor, id, users_in(body), position_in(body));
    });
    on_task(router, "remove-signer", [](Engine& engine, const Actor& actor, const Id& id, const Body& body) {
        runtime::remove_signers(engine, actor, id, users_in(body));
    });
    on_task(router, "return", [](Engine& engine, const Actor& actor, const Id& id, const Body& body) {
        runtime::send_back(engine, actor, id, body.text("target").value_or("previous"));
    });
    router.add("GET tasks/{}/return-targets", list_return_targets).access = Access::User;
    router.add("POST tasks/transfer", transfer_all);
}

void add_instance_verbs(Router& router) {
    on_instance(router, "withdraw", with_no_fields<runtime::withdraw>);
    on_instance(router, "nudge", with_no_fields<runtime::nudge>);
    on_instance(router, "resubmit", [](Engine& engine, const Actor& actor, const Id& id, const Body& body) {
        runtime::resubmit(engine, actor, id, variables_in(body));
    });
    on_instance(router, "copy", [](Engine& engine, const Actor& actor, const Id& id, const Body& body) {
        runtime::copy_to(engine, actor, id, users_in(body));
    });
}

}  // namespace

runtime::NamedValues variables_in(const Body& body) {
    const Value given = body.value("variables");
    if (given.is_null()) return {};
    if (given.type() != Type::Json) fail(Fault::Invalid, "Expected 'variables' to be an object of names and values");
    if (!given.is_list()) return Body(given.text()).members();
    runtime::NamedValues values;
    for (const Body& variable : body.objects("variables")) {
        const Text type = variable.text("type");
        values.emplace_back(variable.required_text("name"),
                            type ? variable.value("value", type_named(*type)) : variable.value("value"));
    }
    return values;
}

Text checked_comment(const Text& comment) {
    if (comment && utf16_length(*comment) > longest_comment) {
        fail(Fault::Invalid, "A comment or reason can have at most {} characters", longest_comment);
    }
    return comment ? Text(printable(*comment)) : Text();
}

Actor actor_of(const Call& call, const Body& body) {
    return {call.caller(), call.is_operator() && call.user == call.account->id,
            checked_comment(body.text(body.has("reason") ? "reason" : "comment"))};
}

void add_approval_verbs(Router& router) {
    add_task_verbs(router);
    add_instance_verbs(router);
}

}  // namespace sluice::api
