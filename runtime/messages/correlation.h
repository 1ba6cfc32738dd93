#pragma once

#include <chrono>
#include <cstddef>
#include <string>

#include "runtime/engine/engine.h"
#include "runtime/store/messages.h"

/// Bringing together a message and the execution that waits for it, whichever comes first.
namespace sluice::runtime {

inline constexpr std::size_t max_messages_in_mailbox = 1000;
inline constexpr std::chrono::days max_time_to_live{366};
/// A receiver that appeared in time still gets a message that has expired this long ago.
inline constexpr std::chrono::minutes delivery_grace{1};

struct Posting {
    store::Mailbox mailbox;
    /// JSON objects, as in store::Message.
    std::string match, variables;
    /// An ISO 8601 duration.
    std::string time_to_live;
};

struct Receipt {
    Id message_id;
    /// Empty if the message waits.
    Id instance_id, execution_id;
    Time expires;
};

/// Delivers the message if a receiver waits and no earlier message is due first; otherwise keeps it. If the delivery
/// fails, nothing is kept. Throws Fault::Conflict if it cannot be kept: it has no time to live, or its mailbox is full.
Receipt post_message(Engine& engine, Caller caller, const Posting& posting);

/// Delivers the mailbox's oldest message that has a receiver, in one commit with its removal, and returns whether it
/// did. A message whose delivery fails stays first in line, and is tried again after a growing pause.
bool deliver_next(Engine& engine, const store::Mailbox& mailbox);

/// Throws Fault::NotFound unless the message still waits.
void withdraw_message(Engine& engine, Caller caller, const Id& id);

}  // namespace sluice::runtime
