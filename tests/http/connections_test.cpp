#include <sys/resource.h>

#include <filesystem>
#include <future>
#include <thread>

#include "api/http/server.h"
#include "tests/http/raw_client.h"
#include "tests/support/catch.h"

namespace sluice::test {
namespace {

using namespace std::chrono_literals;

/// Holds each request for `/hold` until `release`, and answers the others at once.
class Holding {
public:
    explicit Holding(api::ServerLimits limits = {}) : server("127.0.0.1", 0, limits) {
        server.start([this](api::Request& request) {
            if (request.path == "/hold") {
                ++held_;
                released_.wait(false);
            }
            return api::Response::json("{}");
        });
    }
    ~Holding() { release(); }

    /// Returns once the handler has the request.
    RawClient hold() {
        const int before = held_;
        RawClient client(server.port());
        client.send(raw_get("/hold"));
        while (held_ == before) std::this_thread::sleep_for(1ms);
        return client;
    }

    void release() {
        released_ = true;
        released_.notify_all();
    }

private:
    std::atomic<int> held_ = 0;
    std::atomic<bool> released_ = false;

public:
    api::Server server;
};

std::ptrdiff_t thread_count() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

}  // namespace

TEST_CASE("Idle connections and unfinished heads hold no thread", "[http]") {
    Holding holding({.threads = 1, .stall = 10min});
    std::vector<RawClient> clients;
    for (int i = 0; i < 1200; ++i) {
        RawClient& client = clients.emplace_back(holding.server.port());
        if (i % 3 == 1) client.send("GET / HTTP/1.1\r\nHo");
        if (i % 3 == 2) REQUIRE(client.ask(raw_get("/")).status == 200);
    }
    CHECK(RawClient(holding.server.port()).ask(raw_get("/")).status == 200);
    CHECK(clients[0].ask(raw_get("/")).status == 200);
    CHECK(clients[1].ask("st: test\r\n\r\n").status == 200);
}

TEST_CASE("The pool grows while handlers block, and shrinks afterwards", "[http]") {
    Holding holding({.idle = 200ms});
    const std::ptrdiff_t at_rest = thread_count();
    std::vector<RawClient> clients;
    clients.reserve(20);
    for (int i = 0; i < 20; ++i) clients.push_back(holding.hold());
    CHECK(thread_count() >= at_rest + 19);

    holding.release();
    for (RawClient& client : clients) CHECK(client.receive().status == 200);
    for (int i = 0; i < 6000 && thread_count() > at_rest; ++i) std::this_thread::sleep_for(10ms);
    CHECK(thread_count() <= at_rest);
}

TEST_CASE("Requests wait for a thread up to the limit, and the next gets 503", "[http]") {
    Holding holding({.threads = 1, .waiting = 2});
    RawClient running = holding.hold();
    std::vector<RawClient> waiting;
    for (int i = 0; i < 2; ++i) waiting.emplace_back(holding.server.port()).send(raw_get("/"));

    const RawAnswer refused = RawClient(holding.server.port()).ask(raw_get("/"));
    CHECK(refused.status == 503);
    CHECK_THAT(refused.body, has_text("limit of 2 waiting requests"));
    holding.release();
    CHECK(running.receive().status == 200);
    for (RawClient& client : waiting) CHECK(client.receive().status == 200);
}

TEST_CASE("A connection that stays idle or stalls is closed, but not while its handler runs", "[http]") {
    Holding holding({.stall = 200ms, .idle = 200ms});
    const int port = holding.server.port();
    RawClient slow = holding.hold();
    CHECK(RawClient(port).is_closed());
    CHECK(RawClient(port).send("GET / HT").is_closed());
    CHECK(RawClient(port).ask("PUT / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf").status == 408);
    holding.release();
    CHECK(slow.receive().status == 200);
}

TEST_CASE("Stopping lets a running request finish, and closes the other connections", "[http]") {
    Holding holding;
    RawClient idle(holding.server.port());
    REQUIRE(idle.ask(raw_get("/")).status == 200);
    RawClient running = holding.hold();

    auto stopped = std::async(std::launch::async, [&] { holding.server.stop(); });
    CHECK(stopped.wait_for(50ms) == std::future_status::timeout);
    holding.release();
    stopped.get();
    CHECK(running.receive().status == 200);
    CHECK(idle.is_closed());
}

TEST_CASE("A port that is taken is reported with its address", "[http]") {
    const api::Server first("127.0.0.1", 0);
    CHECK_THROWS_WITH(api::Server("127.0.0.1", first.port()), has_text(fmt::format("127.0.0.1:{}", first.port())));
}

TEST_CASE("A client that comes while descriptors have run out is served once there are some", "[http]") {
    Holding holding;
    RawClient early(holding.server.port());
    REQUIRE(early.ask(raw_get("/")).status == 200);
    RawClient late;

    rlimit usual{};
    ::getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit none{.rlim_cur = 0, .rlim_max = usual.rlim_max};
    ::setrlimit(RLIMIT_NOFILE, &none);
    late.connect(holding.server.port());
    late.send(raw_get("/"));
    const int meanwhile = early.ask(raw_get("/")).status;
    ::setrlimit(RLIMIT_NOFILE, &usual);

    CHECK(meanwhile == 200);
    CHECK(late.receive().status == 200);
}

}  // namespace sluice::test
