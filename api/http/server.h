#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "api/http/message.h"

namespace sluice::api {

struct ServerLimits {
    /// The request line and all headers together; past it, 431.
    std::size_t head_bytes = 64UL << 10;
    /// A body, after any decompression; past it, 413.
    std::size_t body_bytes = 64UL << 20;
    /// Requests being served at once, each on a thread.
    std::size_t threads = 512;
    /// Of those, how many may be uploads and large downloads; past it, 503.
    std::size_t transfers = 128;
    /// Requests waiting for a thread; past it, 503.
    std::size_t waiting = 4096;
    /// How long a request that has begun may stall before its connection is closed.
    std::chrono::milliseconds stall = std::chrono::seconds(30);
    /// How long a connection may stay idle between requests.
    std::chrono::milliseconds idle = std::chrono::minutes(5);
    /// Picks, by their heads, the requests whose handlers read the body themselves, with a limit of their own.
    bool (*is_upload)(const Request&) = nullptr;
};

/// An HTTP/1.1 server whose idle connections hold no thread.
class Server {
public:
    /// Called from many threads at once. It may block, and must not throw.
    using Handler = std::function<Response(Request&)>;

    /// Binds and listens, but answers nothing until `start`. Port 0 takes a free port. Throws if it cannot bind.
    Server(const std::string& host, int port, ServerLimits limits = {});
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    [[nodiscard]] int port() const;
    /// Returns at once.
    void start(Handler handler);
    /// Stops accepting, lets the requests in progress finish, and closes every connection.
    void stop();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace sluice::api
