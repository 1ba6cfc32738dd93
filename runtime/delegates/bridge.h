#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace sluice::runtime {

/// One call to the Java bridge: Sluice's order and then its replies, each answered by one message. Destroying it before
/// `finish` abandons the call.
class Conversation {
public:
    virtual ~Conversation() = default;
    /// Blocks. Throws Postponed if the bridge cannot be reached, in which case it has begun nothing, and
    /// Fault::Execution if it is lost afterwards.
    virtual std::string exchange(const std::string& message) = 0;
    /// The bridge has sent its last message.
    virtual void finish() = 0;
};

/// The JVM that runs the application's code. Safe to use from many threads; nothing here blocks.
class Bridge {
public:
    virtual ~Bridge() = default;
    [[nodiscard]] virtual std::shared_ptr<Conversation> converse() = 0;
    /// As of the latest connection.
    [[nodiscard]] virtual bool has_bean(std::string_view name) const = 0;
    /// Why it cannot be reached now; empty if it can.
    [[nodiscard]] virtual std::string trouble() const = 0;
};

}  // namespace sluice::runtime
