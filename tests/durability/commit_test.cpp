#include <future>

#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

/// Runs the action for each number at the same time, and returns the statuses sorted and separated by spaces.
std::string at_once(int count, const std::function<Reply(int)>& action) {
    std::vector<std::future<Reply>> replies;
    replies.reserve(count);
    for (int number = 0; number < count; ++number) replies.push_back(std::async(std::launch::async, action, number));
    Json statuses = Json::array();
    for (auto& reply : replies) statuses.push_back({{"status", reply.get().status}});
    return column(statuses, "status");
}

Reply complete(Client client, const Json& task) {
    return client.call("POST", "runtime/tasks/" + task["id"].get<std::string>(), {{"action", "complete"}});
}

TEST_CASE("Calls on one instance take turns, within a node and between nodes", "[commit]") {
    TestServer first;
    TestServer second(first, Executor::Off);
    first.deploy(line({node("userTask", "sign", "", times(8)), "file"}));
    for (int round = 0; round < seeds_to_try(5, 50); ++round) {
        const std::string instance = second.start();
        const Json tasks = first.rows("runtime/tasks?processInstanceId=" + instance);
        REQUIRE(at_once(8, [&](int n) { return complete(n % 2 ? first : second, tasks[n]); }) ==
                "200 200 200 200 200 200 200 200");
        const Json last = first.rows("runtime/tasks?processInstanceId=" + instance);
        REQUIRE(last.size() == 1);
        REQUIRE(at_once(4, [&](int n) { return complete(n % 2 ? first : second, last[0]); }) == "200 404 404 404");
    }
}

TEST_CASE("A node does not refuse from outdated memory", "[commit]") {
    TestServer first;
    TestServer second(first, Executor::Off);
    first.deploy(line({"a"}));
    const std::string instance = first.start();
    first.set_suspended(instance, true);
    second.set_suspended(instance, false);
    first.complete(instance, "a");
    CHECK(second.has_ended(instance));
}

TEST_CASE("A command that the database refuses does not take its batch with it", "[commit]") {
    TestServer server;
    server.deploy(line({"a"}));
    server.database->run("alter table act_ru_execution add check (business_key_ <> 'bad' or pg_sleep(0.02) is null)");
    const std::string statuses = at_once(16, [&](int n) {
        return Client(server).call("POST", "runtime/process-instances",
                                   {{"processDefinitionKey", "p"}, {"businessKey", n % 4 ? "good" : "bad"}});
    });
    CHECK(statuses == "201 201 201 201 201 201 201 201 201 201 201 201 503 503 503 503");
    CHECK(server.rows("runtime/tasks").size() == 12);
}

TEST_CASE("When connections break under load, each command happens once or is refused", "[commit]") {
    TestServer server;
    server.deploy(line({"a"}));
    std::atomic<bool> breaking = true;
    std::atomic<int> acknowledged = 0;
    auto load = std::async(std::launch::async, at_once, 8, [&](int) {
        for (Client client(server); breaking;) {
            if (client.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}}).status == 201)
                ++acknowledged;
        }
        return Reply();
    });
    for (int round = 0; round < seeds_to_try(30, 300); ++round) {
        const int before = acknowledged;
        eventually([&] { return acknowledged > before; });
        server.database->run(
            "select pg_terminate_backend(pid) from pg_stat_activity"
            " where datname = current_database() and pid <> pg_backend_pid()");
    }
    breaking = false;
    load.get();
    CHECK(acknowledged >= 30);
    CHECK(server.database->select("select count(*) from act_ru_task") == std::to_string(acknowledged));
}

}  // namespace
}  // namespace sluice::testing
