#pragma once

#include <string>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// Messages that wait for their receiver.
namespace sluice::runtime::store {

/// The messages of one mailbox are delivered in the order in which they were sent.
struct Mailbox {
    std::string name, tenant, key;

    bool operator<(const Mailbox& other) const;
};

struct Message {
    Id id;
    Mailbox mailbox;
    /// JSON objects: the variables that a receiver must have, and those that it is given. A list leaves out the second.
    std::string match, variables;
    Time expires;
    /// Of the deliveries so far: how many failed, how the last one did, and when to try again.
    int failures = 0;
    Text failure;
    MaybeTime retry_time;
};

[[nodiscard]] Query add_message(const Message& message);
/// Makes its command run again if the message has gone.
[[nodiscard]] Query take_message(const Id& id);
void record_failure(Database& database, const Message& message);
void forget_messages(Database& database, Time expired_before);

/// Oldest first.
[[nodiscard]] std::vector<Message> messages_in(Database& database, const Mailbox& mailbox, Time expiring_after);
/// Empty if the message has gone.
[[nodiscard]] Text variables_of_message(Database& database, const Id& id);
/// The roots in which an instance with the mailbox's key waits for its message.
[[nodiscard]] std::vector<Id> roots_awaiting(Database& database, const Mailbox& mailbox);

[[nodiscard]] bool has_messages(Database& database);
/// Those that hold a message while an active instance waits for one.
[[nodiscard]] std::vector<Mailbox> awaited_mailboxes(Database& database, Time now);

}  // namespace sluice::runtime::store
