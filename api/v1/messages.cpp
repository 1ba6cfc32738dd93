#include "api/v1/messages.h"

#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"

namespace sluice::api {
namespace {

namespace store = runtime::store;

constexpr const char* usual_time_to_live = "PT1H";

/// `text` reads a member of the body, or a parameter.
store::Mailbox read_mailbox(const Call& call, const std::function<Text(std::string_view)>& text) {
    store::Mailbox mailbox{text("name").value_or(""), call.tenant_for(text("tenantId")).value_or(""),
                           text("correlationKey").value_or("")};
    if (mailbox.name.empty() || mailbox.key.empty()) fail(Fault::Invalid, "'name' and 'correlationKey' are required");
    return mailbox;
}

std::string object_in(const Body& body, std::string_view name) {
    const Value value = body.value(name);
    if (value.is_null()) return "{}";
    if (value.type() != Type::Json || value.is_list()) {
        fail(Fault::Invalid, "Expected '{}' to be an object of names and values, found {}", name,
             quote(value.to_string()));
    }
    return value.text();
}

Response post(const Call& call, runtime::PostOffice& office) {
    const Body body = call.body();
    const runtime::Receipt receipt =
        office.post(call.caller(), {read_mailbox(call, [&](std::string_view name) { return body.text(name); }),
                                    object_in(body, "match"), object_in(body, "variables"),
                                    body.text("timeToLive").value_or(usual_time_to_live)});
    const bool waits = receipt.instance_id.empty();
    JsonWriter out;
    out.begin_object().field("id", receipt.message_id).field("status", waits ? "WAITING" : "DELIVERED");
    if (waits) {
        out.field("expires", receipt.expires);
    } else {
        out.field("processInstanceId", receipt.instance_id).field("executionId", receipt.execution_id);
    }
    return Response::json(out.end_object().take(), waits ? 202 : 200);
}

Response list(const Call& call) {
    const store::Mailbox mailbox = read_mailbox(call, [&](std::string_view name) { return call.parameter(name); });
    JsonWriter out;
    out.begin_object().key("messages").begin_array();
    for (const store::Message& message : store::messages_in(call.database(), mailbox, call.engine.clock().now())) {
        out.begin_object().field("id", message.id).field("expires", message.expires).key("match").raw(message.match);
        if (message.failure) out.field("failure", message.failure).field("retryTime", message.retry_time);
        out.end_object();
    }
    return Response::json(out.end_array().end_object().take());
}

}  // namespace

void add_messages(Router& router, runtime::PostOffice& office) {
    router.add("POST messages", [&office](const Call& call) { return post(call, office); });
    router.add("GET messages", list);
    router.add("DELETE messages/{}", [](const Call& call) {
        runtime::withdraw_message(call.engine, call.caller(), call.id());
        return Response::empty(204);
    });
}

}  // namespace sluice::api
