#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

#include "api/http/server.h"

namespace sluice::api {

class Connection;

/// The server's threads, and the requests that wait for one. There is always one thread more than requests being
/// served, so that accepting, refusing and timing out go on when every handler blocks.
class Pool {
public:
    enum class Admission { Serve, Queued, Full };

    /// Each thread runs `work`, which returns once `retire` has agreed or the server stops.
    Pool(const ServerLimits& limits, std::function<void()> work) : limits_(limits), work_(std::move(work)) {}

    void start();
    /// Waits for every thread to return. The requests that are queued are still served.
    void join();

    /// After `Serve`, the calling thread serves this connection, and then whatever `next` gives.
    [[nodiscard]] Admission admit(Connection& connection);
    /// The connection that has waited longest, or null, which frees the calling thread.
    [[nodiscard]] Connection* next();
    /// Whether the calling thread, which has been idle, is not needed and must return.
    [[nodiscard]] bool retire();

private:
    const ServerLimits& limits_;
    const std::function<void()> work_;
    std::mutex mutex_;
    std::list<std::thread> threads_;
    /// A thread cannot join itself, so each that retires joins the one before.
    std::thread retired_;
    std::deque<Connection*> queue_;
    std::size_t serving_ = 0;
    bool joining_ = false;
};

}  // namespace sluice::api
