#include "runtime/delegates/java_call.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "runtime/delegates/bridge.h"
#include "runtime/delegates/consultation.h"
#include "runtime/delegates/failure.h"
#include "runtime/delegates/requests.h"
#include "runtime/delegates/wire.h"
#include "runtime/engine/engine.h"

namespace sluice::runtime {
namespace {

/// Larger variables go to the bridge only if it asks for them.
constexpr std::size_t largest_given = 4096;
constexpr std::size_t most_given_bytes = std::size_t{64} << 10U;

/// What an order brings along, so that the callee need not ask for it.
class Given {
public:
    Given(Objects& objects, Holder holder, Sharing sharing) : shares_(sharing == Sharing::Variables) {
        JsonWriter self;
        wire::write(self, holder);
        self_ = self.take();
        user_ = objects.run.command.user();
        if (!shares_) return;
        Object& object = objects.of(holder).object();
        for (const char* getter : {"getId", "getProcessInstanceId", "getProcessDefinitionId", "getEventName",
                                   "getTenantId", holder.task ? "getTaskDefinitionKey" : "getCurrentActivityId",
                                   holder.task ? "getExecutionId" : "getProcessInstanceBusinessKey"}) {
            facts_.emplace(getter, object.call(getter, {}));
        }
        variables_ = all_variables(objects.run, holder);
        for (const auto& [id, values] : objects.run.transients) {
            for (const auto& [name, value] : values) transient_names_.insert(name);
        }
    }

    /// Closes the order.
    [[nodiscard]] std::string complete(JsonWriter order, const std::string& key) const {
        order.key("self").raw(self_).field("user", user_).field("key", key);
        if (!shares_) return order.end_object().take();
        wire::write(order.key("facts"), NamedValues(facts_.begin(), facts_.end()));
        order.key("variables").begin_object();
        std::size_t bytes = 0;
        for (const auto& [name, value] : variables_) {
            const std::size_t size = value.text().size();
            // A write leaves what a transient variable shows as it is, which the bridge could not know.
            const bool withheld = size > largest_given || bytes > most_given_bytes || transient_names_.contains(name);
            withheld ? void(order.key(name).null()) : wire::write(order.key(name), value);
            if (!withheld) bytes += size;
        }
        return order.end_object().end_object().take();
    }

    /// What it holds of the things that a message says were read.
    [[nodiscard]] std::string read_by(const Json& message) const {
        JsonWriter out;
        out.begin_array();
        for (const auto& [member, values] : {std::pair("facts", &facts_), std::pair("variables", &variables_)}) {
            if (!message.contains(member)) continue;
            for (const auto& read : message.at(member).items()) {
                const auto found = values->find(read.key());
                found == values->end() ? void(out.null()) : wire::write(out, found->second);
            }
        }
        return out.end_array().take();
    }

private:
    bool shares_;
    std::string self_;
    Text user_;
    std::map<std::string, Value> facts_, variables_;
    std::set<std::string> transient_names_;
};

/// The status that Flowable's REST API gives the exception.
Fault fault_of(const std::vector<std::string>& classes) {
    const auto is = [&](std::string_view name) {
        return std::find(classes.begin(), classes.end(), fmt::format("org.flowable.common.engine.api.{}", name)) !=
               classes.end();
    };
    if (is("FlowableIllegalArgumentException")) return Fault::Invalid;
    return is("FlowableForbiddenException") ? Fault::Forbidden : Fault::Execution;
}

void raise_what_was_thrown(const Json& message) {
    if (const auto error = message.find("error"); error != message.end()) {
        BpmnError raised(wire::text(*error, "code").value_or(""), wire::text(*error, "message").value_or(""));
        raised.details = wire::read_named(*error, "details");
        throw std::move(raised);
    }
    if (const auto thrown = message.find("failure"); thrown != message.end()) {
        const auto classes = thrown->at("classes").get<std::vector<std::string>>();
        JavaFailure failure(fault_of(classes), thrown->at("message").get<std::string>());
        failure.classes = classes;
        failure.root_cause = thrown->at("rootCause").get<std::string>();
        failure.stack_trace = thrown->at("trace").get<std::string>();
        throw std::move(failure);
    }
}

class JavaCall {
public:
    JavaCall(Objects& objects, Holder holder, std::string_view callee, Sharing sharing)
        : objects_(objects),
          holder_(holder),
          consultation_(objects.run, holder, callee),
          given_(std::make_shared<const Given>(objects, holder, sharing)) {}

    Json make(JsonWriter order) {
        std::shared_ptr<Conversation>& conversation = consultation_.dialogue().conversation;
        if (!consultation_.is_answered()) conversation = objects_.run.command.engine().bridge->converse();
        std::string grounds = JsonWriter(order).take();
        Json message = ask(std::move(grounds), [order = std::move(order), given = given_](const std::string& key) {
            return given->complete(order, key);
        });
        for (Reply reply = serve(message); message.contains("waits"); reply = serve(message)) {
            // The answers so far were kept through a suspension, but the callee that waited is gone.
            if (!conversation && !consultation_.is_answered()) consultation_.start_again();
            message =
                ask(reply.is_from_query ? "" : reply.text, [text = reply.text](const std::string&) { return text; });
        }
        if (conversation) std::exchange(conversation, nullptr)->finish();
        raise_what_was_thrown(message);
        return message;
    }

private:
    Json ask(std::string grounds, Consultation::Call compose) {
        try {
            return consultation_.ask(
                [conversation = consultation_.dialogue().conversation,
                 compose = std::move(compose)](const std::string& key) { return conversation->exchange(compose(key)); },
                [grounds = std::move(grounds), given = given_](const Json& message) {
                    return grounds + given->read_by(message);
                });
        } catch (const Error& lost) {
            if (lost.fault() == Fault::Execution) throw Breakdown(lost);
            throw;
        }
    }

    /// Only the last request of a message that waits gets a reply, so the refusal of any other fails the call.
    Reply serve(const Json& message) {
        const auto requests = message.find("requests");
        if (requests == message.end()) return {};
        const std::size_t unanswered = requests->size() - (message.contains("waits") ? 1 : 0);
        for (std::size_t index = 0; index < unanswered; ++index) carry_out(objects_, holder_, requests->at(index));
        return unanswered < requests->size() ? reply_to(objects_, holder_, requests->back()) : Reply();
    }

    Objects& objects_;
    Holder holder_;
    Consultation consultation_;
    std::shared_ptr<const Given> given_;
};

}  // namespace

Json call_java(Objects& objects, Holder holder, std::string_view callee, JsonWriter order, Sharing sharing) {
    return JavaCall(objects, holder, callee, sharing).make(std::move(order));
}

}  // namespace sluice::runtime
