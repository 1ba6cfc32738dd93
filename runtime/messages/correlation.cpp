#include "runtime/messages/correlation.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/schedule/period.h"
#include "bpmn/value/text.h"
#include "runtime/approvals/holds.h"
#include "runtime/commands/executions.h"
#include "runtime/interpreter/variables.h"
#include "runtime/log.h"

namespace sluice::runtime {
namespace {

using namespace std::chrono_literals;
using store::Mailbox;
using store::Message;

constexpr std::size_t longest_text = 255;
constexpr Duration first_pause = 5s;
/// After which the pause is 43 minutes.
constexpr int most_doublings = 9;

using Receiver = Found<Subscription>;

NamedValues values_of(const std::string& object) {
    const Json members = parse_json(object);
    NamedValues values;
    for (const auto& [name, json] : members.items()) values.emplace_back(name, Value::of_json(json));
    return values;
}

/// JSON has fewer types than variables have, so 7 is any kind of number, and a text is also a UUID that reads the same.
bool is_same(const Value& held, const Value& wanted) {
    if (held.is_null() != wanted.is_null() || held.is_number() != wanted.is_number()) return false;
    const bool is_real = held.type() == Type::Double || wanted.type() == Type::Double;
    return is_real ? held.real() == wanted.real() : held.to_string() == wanted.to_string();
}

/// The oldest instance's first.
std::vector<Receiver> receivers_of(Command& command, const Mailbox& mailbox) {
    const std::vector<Id> root_ids = store::roots_awaiting(command.database(), mailbox);
    command.take(root_ids);
    std::vector<Receiver> receivers;
    for (const Id& id : root_ids) {
        Root& root = command.root(id);
        for (const Subscription* each : root.subscriptions.all()) {
            if (each->type != "message" || each->name != mailbox.name || each->tenant != mailbox.tenant) continue;
            const Execution& instance = *root.executions.find(each->instance_id);
            if (instance.business_key == mailbox.key && instance.suspended == resumes(*each))
                receivers.push_back({root, *each});
        }
    }
    return receivers;
}

/// Null if none of them takes it.
const Receiver* receiver_for(Command& command, const Message& message, const std::vector<Receiver>& receivers) {
    if (receivers.empty()) return nullptr;
    const NamedValues match = values_of(message.match);
    for (const Receiver& receiver : receivers) {
        Run run(command, receiver);
        const Execution& execution = *run.root.executions.find(receiver.row.execution_id);
        const auto holds = [&](const auto& wanted) {
            return is_same(get_variable(run, execution, wanted.first).value_or(Value()), wanted.second);
        };
        if (receiver.row.create_time <= message.expires && std::all_of(match.begin(), match.end(), holds)) {
            return &receiver;
        }
    }
    return nullptr;
}

void hand_over(Command& command, const Receiver& receiver, const std::string& variables) {
    command.expect_root(receiver.root.id);
    deliver(command, receiver.row.execution_id, {Delivery::Form::Message, receiver.row.name, values_of(variables)});
}

Time expiry_of(const Posting& posting, Time now) {
    const std::optional<bpmn::Period> period = bpmn::Period::parse(posting.time_to_live);
    const MaybeTime expires = period ? period->after(now) : std::nullopt;
    if (!expires || *expires > now + max_time_to_live) {
        fail(Fault::Invalid, "Expected timeToLive to be an ISO 8601 duration of up to {} days, found {}",
             max_time_to_live.count(), quote(posting.time_to_live));
    }
    return *expires;
}

/// Refuses now what would otherwise fail when the sender has long gone.
void check_texts(const Posting& posting) {
    std::vector<std::string> texts{posting.mailbox.name, posting.mailbox.tenant, posting.mailbox.key};
    for (const auto& [name, value] : values_of(posting.variables)) texts.push_back(name);
    for (const std::string& text : texts) {
        if (utf16_length(text) <= longest_text && printable(text) == text) continue;
        fail(Fault::Invalid, "Expected a name or key of up to {} characters without NUL, found {}", longest_text,
             quote(text));
    }
}

void keep(Command& command, const Message& message, std::size_t already_waiting) {
    if (message.expires <= command.now()) {
        fail(Fault::Conflict, "Nothing can take the message {} with the key {} now, and it has no time to live",
             quote(message.mailbox.name), quote(message.mailbox.key));
    }
    if (already_waiting >= max_messages_in_mailbox) {
        fail(Fault::Conflict, "{} messages with this name and key are already waiting", already_waiting);
    }
    command.also(store::add_message(message));
}

void postpone(Engine& engine, Message message, const Error& error) {
    message.retry_time = engine.clock().now() + first_pause * (1 << std::min(message.failures++, most_doublings));
    message.failure = printable(error.what());
    store::record_failure(engine.database(), message);
    log::warn("The message {} could not be delivered: {}", message.id, abbreviate(error.what(), 500));
}

}  // namespace

Receipt post_message(Engine& engine, Caller caller, const Posting& posting) {
    check_texts(posting);
    return engine.run(std::move(caller), [&](Command& command) {
        const std::vector<Receiver> receivers = receivers_of(command, posting.mailbox);
        const Message message{command.new_id(), posting.mailbox, posting.match, posting.variables,
                              expiry_of(posting, command.now())};
        const std::vector<Message> earlier =
            store::messages_in(command.database(), posting.mailbox, command.now() - delivery_grace);
        const bool is_next = std::none_of(earlier.begin(), earlier.end(),
                                          [&](const Message& each) { return receiver_for(command, each, receivers); });
        const Receiver* receiver = is_next ? receiver_for(command, message, receivers) : nullptr;
        if (!receiver) {
            keep(command, message, earlier.size());
            return Receipt{.message_id = message.id, .expires = message.expires};
        }
        hand_over(command, *receiver, message.variables);
        return Receipt{message.id, receiver->row.instance_id, receiver->row.execution_id};
    });
}

bool deliver_next(Engine& engine, const Mailbox& mailbox) {
    std::optional<Message> chosen;
    const auto attempt = [&](Command& command) {
        chosen.reset();
        const std::vector<Receiver> receivers = receivers_of(command, mailbox);
        for (const Message& message : store::messages_in(command.database(), mailbox, command.now() - delivery_grace)) {
            const Receiver* receiver = receiver_for(command, message, receivers);
            if (!receiver) continue;
            if (message.retry_time > command.now()) return false;
            // If it has just been withdrawn, the next look finds the one after it.
            const Text variables = store::variables_of_message(command.database(), message.id);
            if (!variables) return true;
            chosen = message;
            hand_over(command, *receiver, *variables);
            command.also(store::take_message(message.id));
            return true;
        }
        return false;
    };
    try {
        return engine.run({}, attempt);
    } catch (const Error& error) {
        if (!chosen || error.fault() == Fault::Unavailable) throw;
        postpone(engine, *chosen, error);
        return false;
    }
}

void withdraw_message(Engine& engine, Caller caller, const Id& id) {
    engine.run(std::move(caller), [&](Command& command) {
        if (!store::variables_of_message(command.database(), id)) {
            fail(Fault::NotFound, "No message with the id {} is waiting", quote(id));
        }
        command.also(store::take_message(id));
    });
}

}  // namespace sluice::runtime
