#pragma once

#include <set>
#include <string>
#include <string_view>

#include "jobexecutor/outside/java/bridge_settings.h"
#include "runtime/unique_fd.h"

namespace sluice::jobexecutor {

inline constexpr std::size_t max_bridge_message = std::size_t{256} << 20U;

/// One connection to the Java bridge. A message is four bytes of length, then JSON. Failures throw Fault::Execution
/// with the bare cause.
class BridgeLink {
public:
    /// On a `Caller` Sluice sends orders. On a `Desk` it waits, without end, for the application's requests.
    enum class Role { Caller, Desk };

    /// Connects, and each side proves that it has the secret, which is never sent.
    BridgeLink(const BridgeSettings& settings, Role role);

    void send(std::string_view message);
    [[nodiscard]] std::string receive() { return receive(max_bridge_message); }
    /// Whether the bridge is still at the other end of a link on which nothing is expected.
    [[nodiscard]] bool is_alive() const;
    /// Ends a wait in `receive`, from any thread. A reply can still be sent.
    void interrupt() const;

    /// Those that the bridge named when it was greeted.
    std::set<std::string, std::less<>> beans;

private:
    void greet(const std::string& secret, Role role);
    std::string receive(std::size_t limit);
    void read(char* bytes, std::size_t count);

    UniqueFd socket_;
};

}  // namespace sluice::jobexecutor
