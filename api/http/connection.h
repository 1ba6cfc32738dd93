#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "api/http/server.h"
#include "runtime/unique_fd.h"

namespace sluice::api {

/// A client's non-blocking socket and what has arrived on it. It is either parked, when only `expire` may be called, or
/// held by the one thread that woke it.
class Connection {
public:
    using Clock = std::chrono::steady_clock;

    Connection(UniqueFd socket, const ServerLimits& limits) : socket_(std::move(socket)), limits_(limits) {}

    [[nodiscard]] int socket() const { return socket_.get(); }

    /// Lets go of the connection, and starts the time that the client has for its next move.
    void park();
    /// Takes hold of a parked connection. False if it has expired.
    [[nodiscard]] bool wake();
    /// Shuts the socket down if it is parked and its time is up, which makes it ready. Safe from any thread.
    void expire(Clock::time_point now);

    /// Takes what has arrived, without waiting. False if the client has gone.
    [[nodiscard]] bool receive();
    /// Whether `take_head` has something to give or to refuse.
    [[nodiscard]] bool has_head();
    /// The request line and headers, valid until the next call on this connection. Throws Refusal if too long.
    [[nodiscard]] std::string_view take_head();

    /// Whether `read` would not wait.
    [[nodiscard]] bool has_input() const { return taken_ < input_.size(); }
    /// Reads at least one byte, and at most `size`. Throws Refusal if the client stalls or goes.
    [[nodiscard]] std::size_t read(char* buffer, std::size_t size);
    /// Sends everything. False if the client stalls or goes.
    [[nodiscard]] bool send(std::string_view data);

    /// Sends what fits without waiting, and ends the output. From then on input is dropped until the client closes:
    /// closing a socket with unread input resets it, and the client would lose the answer.
    void finish(std::string_view last_words = {});

private:
    static constexpr Clock::time_point held = Clock::time_point::max();
    static constexpr Clock::time_point expired = Clock::time_point::min();

    [[nodiscard]] bool wait_for(short event) const;

    UniqueFd socket_;
    const ServerLimits& limits_;
    std::atomic<Clock::time_point> deadline_ = held;
    /// Fixed once, so that a client cannot stay for ever by sending a byte now and then.
    std::optional<Clock::time_point> unfinished_since_;
    std::string input_;
    std::size_t taken_ = 0;
    /// How many bytes after `taken_` were searched for the end of the head, and whether it is there.
    std::size_t searched_ = 0;
    bool head_complete_ = false;
    bool finished_ = false;
};

}  // namespace sluice::api
