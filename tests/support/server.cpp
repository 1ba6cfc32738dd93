#include "tests/support/server.h"

#include <fmt/format.h>

#include <csignal>

#include "cli/cluster.h"
#include "cli/logging.h"
#include "cli/node.h"

namespace sluice::testing {
namespace {

using runtime::store::Connection;
using runtime::store::Planning;

struct SharedCluster {
    SharedCluster() : cluster(folder.path()) {
        std::signal(SIGPIPE, SIG_IGN);
        cli::start_logging("error");
    }

    cli::ScratchFolder folder;
    cli::Cluster cluster;
    int databases = 0;
};

SharedCluster& shared() {
    static SharedCluster one;
    return one;
}

}  // namespace

TestDatabase::TestDatabase()
    : name(fmt::format("test{}", ++shared().databases)), url(shared().cluster.url() + " dbname=" + name) {
    Connection(shared().cluster.url(), Planning::Search).run_script("create database " + name);
}

TestDatabase::~TestDatabase() {
    try {
        Connection(shared().cluster.url(), Planning::Search).run_script("drop database " + name + " with (force)");
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
    }
}

void TestDatabase::run(const std::string& sql) const { Connection(url, Planning::Search).run_script(sql); }

std::string TestDatabase::select(const std::string& sql) const {
    const runtime::store::Query query(
        fmt::format("select string_agg(c::text, ' ' order by c::text) from ({}) rows (c)", sql));
    return Connection(url, Planning::Search).run(query).at(0).text();
}

TestServer::TestServer(Executor executor, const Adjust& adjust)
    : Client("http://127.0.0.1"), database(std::make_shared<TestDatabase>()), clock(std::make_shared<TestClock>()) {
    launch(executor, adjust);
}

TestServer::TestServer(TestServer& first, Executor executor, const Adjust& adjust)
    : Client("http://127.0.0.1"), database(first.database), clock(first.clock) {
    launch(executor, adjust);
}

TestServer::~TestServer() = default;

void TestServer::launch(Executor executor, const Adjust& adjust) {
    settings_.port = 0;
    settings_.data = folder_.path();
    settings_.database = database->url;
    settings_.admin_password = password;
    settings_.job_executor = executor == Executor::On;
    if (adjust) adjust(settings_);
    restart();
}

void TestServer::restart() {
    node_.reset();
    node_ = std::make_unique<cli::Node>(settings_, *clock);
    static_cast<Client&>(*this) = Client(node_->address());
}

MockService::MockService(const Answer& answer) : server_("127.0.0.1", 0) {
    server_.start([this, answer](api::Request& request) {
        {
            const std::lock_guard lock(mutex_);
            requests_.push_back(request);
        }
        return answer(request);
    });
}

std::string MockService::url(const std::string& path) const {
    return fmt::format("http://127.0.0.1:{}{}", server_.port(), path);
}

std::vector<api::Request> MockService::requests(const std::string& path) const {
    const std::lock_guard lock(mutex_);
    std::vector<api::Request> found = requests_;
    std::erase_if(found, [&](const api::Request& request) { return request.path != path; });
    return found;
}

int seeds_to_try(int sample, int whole) { return std::getenv("SLUICE_TEST_ALL") ? whole : sample; }

}  // namespace sluice::testing
