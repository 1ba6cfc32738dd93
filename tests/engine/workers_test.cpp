#include <future>

#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

const std::string desk = "/external-job-api/acquire/jobs";
const Part mesh = node("serviceTask", "mesh", "flowable:type='external-worker' flowable:topic='meshing'");

Json acquire(Client& client, const std::string& worker, int count = 1, int wait_seconds = 0) {
    return client.post(desk, {{"topic", "meshing"},
                              {"workerId", worker},
                              {"lockDuration", "PT1M"},
                              {"numberOfTasks", count},
                              {"waitSeconds", wait_seconds}});
}

Reply act(Client& client, const Json& job, const std::string& action, const std::string& worker,
          Json body = Json::object()) {
    body["workerId"] = worker;
    return client.call("POST", desk + "/" + job["id"].get<std::string>() + "/" + action, body);
}

TEST_CASE("Only the worker that holds a job can complete it", "[workers]") {
    TestServer server(Executor::On);
    server.deploy(line({mesh, "review"}));
    const std::string instance = server.start({{"size", 3}});
    const Json job = acquire(server, "one").at(0);
    CHECK(column(job["variables"], "name") == "size");
    CHECK(acquire(server, "two").empty());
    CHECK(act(server, job, "complete", "two").status == 403);
    CHECK(act(server, job, "complete", "one", {{"variables", rest_variables({{"cells", 90}})}}).status == 204);
    CHECK(eventually([&] { return server.open_tasks(instance) == "review"; }));
    CHECK(server.variables(instance)["cells"] == 90);
}

TEST_CASE("Workers that ask at once never share a job", "[workers]") {
    TestServer server;
    server.deploy(line({mesh}));
    for (int count = 0; count < 20; ++count) server.start();
    std::vector<std::future<Json>> answers;
    for (const std::string worker : {"a", "b", "c", "d"}) {
        answers.push_back(std::async(
            std::launch::async, [client = Client(server), worker]() mutable { return acquire(client, worker, 20); }));
    }
    Json all = Json::array();
    for (auto& answer : answers) {
        for (const Json& job : answer.get()) all.push_back(job);
    }
    CHECK(column(all, "id") == column(server.rows("/external-job-api/jobs"), "id"));
}

TEST_CASE("A lock lapses unless it is renewed", "[workers]") {
    TestServer server(Executor::On);
    server.deploy(line({mesh}));
    server.start();
    const Json job = acquire(server, "one").at(0);
    REQUIRE(act(server, job, "renew", "one", {{"lockDuration", "PT1H"}}).status == 200);
    server.clock->advance(30min);
    CHECK(acquire(server, "two").empty());
    server.clock->advance(31min);
    CHECK(eventually([&] { return !acquire(server, "two").empty(); }));
    CHECK(act(server, job, "complete", "one").status == 403);
}

TEST_CASE("A waiting worker is given a job that comes later", "[workers]") {
    TestServer server;
    server.deploy(line({mesh}));
    auto answer =
        std::async(std::launch::async, [client = Client(server)]() mutable { return acquire(client, "one", 1, 15); });
    CHECK(answer.wait_for(200ms) == std::future_status::timeout);
    const std::string instance = server.start();
    CHECK(column(answer.get(), "processInstanceId") == instance);
}

TEST_CASE("A worker's last failure is a dead letter, and its error takes the error's path", "[workers]") {
    TestServer server;
    server.deploy(line({mesh}) + boundary("mesh", "<errorEventDefinition/>", "repair"));
    const std::string failed = server.start();
    act(server, acquire(server, "one").at(0), "fail", "one", {{"errorMessage", "no licence"}, {"retries", 0}});
    CHECK(column(server.jobs(failed, "deadletter-jobs"), "exceptionMessage") == "no licence");

    const std::string refused = server.start();
    act(server, acquire(server, "one").at(0), "bpmnError", "one",
        {{"errorCode", "BAD"}, {"variables", rest_variables({{"why", "gap"}})}});
    CHECK(server.variables(refused).empty());
    server.restart();
    server.run_jobs();
    CHECK(server.variables(refused)["why"] == "gap");
    CHECK(server.open_tasks(refused) == "repair");
}

TEST_CASE("A worker's error with no code is caught by an event that names one", "[workers]") {
    TestServer server;
    server.deploy(line({mesh}) + boundary("mesh", "<errorEventDefinition errorRef='bad'/>", "repair"),
                  "<error id='bad' errorCode='BAD'/>");
    const std::string instance = server.start();
    act(server, acquire(server, "one").at(0), "bpmnError", "one");
    server.run_jobs();
    CHECK(server.open_tasks(instance) == "repair");
}

}  // namespace
}  // namespace sluice::testing
