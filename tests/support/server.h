#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "api/http/server.h"
#include "cli/settings.h"
#include "runtime/clock.h"
#include "tests/support/client.h"
#include "tests/support/scratch_folder.h"

namespace sluice::cli {
class Node;
}

namespace sluice::testing {

/// A new, empty database in a cluster that the whole test run shares.
class TestDatabase {
public:
    TestDatabase();
    ~TestDatabase();
    TestDatabase(const TestDatabase&) = delete;
    TestDatabase& operator=(const TestDatabase&) = delete;

    /// Runs statements that return nothing.
    void run(const std::string& sql) const;
    /// The rows of a query with one column, as text, sorted and separated by spaces.
    [[nodiscard]] std::string select(const std::string& sql) const;

    std::string name, url;
};

/// The system's clock, plus however far the test has moved it.
class TestClock : public runtime::Clock {
public:
    [[nodiscard]] Time now() const override { return Clock::now() + Duration(ahead_); }
    void advance(Duration by) { ahead_ += by.count(); }

private:
    std::atomic<std::int64_t> ahead_ = 0;
};

enum class Executor { Off, On };

/// A whole Sluice in this process, with its own database and clock, and a client for it.
class TestServer : public Client {
public:
    using Adjust = std::function<void(cli::Settings&)>;

    explicit TestServer(Executor executor = Executor::Off, const Adjust& adjust = {});
    /// A further node on the database and clock of `first`.
    TestServer(TestServer& first, Executor executor, const Adjust& adjust = {});
    ~TestServer();

    /// Forgets all that was in memory.
    void restart();

    std::shared_ptr<TestDatabase> database;
    std::shared_ptr<TestClock> clock;

private:
    void launch(Executor executor, const Adjust& adjust);

    cli::ScratchFolder folder_;
    cli::Settings settings_;
    std::unique_ptr<cli::Node> node_;
};

/// An outside service on loopback that records what it is sent.
class MockService {
public:
    using Answer = std::function<api::Response(const api::Request&)>;

    explicit MockService(const Answer& answer = [](const api::Request&) { return api::Response::empty(200); });

    [[nodiscard]] std::string url(const std::string& path = "/") const;
    /// Those to the path so far, also ones that have not been answered yet.
    [[nodiscard]] std::vector<api::Request> requests(const std::string& path = "/") const;

private:
    mutable std::mutex mutex_;
    std::vector<api::Request> requests_;
    api::Server server_;
};

/// How many seeds a slow suite tries: `whole` under `./run test --all`, and otherwise `sample`.
int seeds_to_try(int sample, int whole);

}  // namespace sluice::testing
