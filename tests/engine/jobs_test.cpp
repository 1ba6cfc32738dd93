#include <future>
#include <set>

#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

std::string retry_cycle(const std::string& cycle) {
    return "<flowable:failedJobRetryTimeCycle>" + cycle + "</flowable:failedJobRetryTimeCycle>";
}

TEST_CASE("A review left for two days is escalated, even across a restart", "[jobs]") {
    TestServer server(Executor::On);
    server.deploy(line({"review"}) + boundary("review", timer("timeDuration", "PT48H"), "escalate"));
    const std::string claim = server.start();
    server.clock->advance(48h);
    server.restart();
    REQUIRE(eventually([&] { return server.open_tasks(claim) == "escalate"; }));
    CHECK(server.jobs(claim, "timer-jobs").empty());
}

TEST_CASE("A cycle on a boundary event that does not interrupt fires as often as it says", "[jobs]") {
    TestServer server;
    server.deploy(line({"work"}) + boundary("work", timer("timeCycle", "R2/PT1H"), "remind", false));
    const std::string instance = server.start();
    server.fire(instance, "remindevent");
    server.fire(instance, "remindevent");
    CHECK(server.open_tasks(instance) == "remind remind work");
    CHECK(server.jobs(instance, "timer-jobs").empty());
}

TEST_CASE("Only the newest version's start timer runs, and deleting that version gives it back", "[jobs]") {
    TestServer server;
    const std::string model = sequence({node("startEvent", "s", "", timer("timeCycle", "0 0 6 * * ?")), "a"}).xml;
    const std::string first = server.deploy(model);
    const std::string second = server.deploy(model);
    CHECK(column(server.rows("management/timer-jobs"), "processDefinitionId") == second);

    server.send("DELETE",
                "repository/deployments/" +
                    server.get("repository/process-definitions/" + second)["deploymentId"].get<std::string>());
    const Json timers = server.rows("management/timer-jobs");
    REQUIRE(column(timers, "processDefinitionId") == first);
    server.post("management/timer-jobs/" + timers[0]["id"].get<std::string>(), {{"action", "move"}});
    server.run_jobs();
    CHECK(column(server.rows("runtime/tasks"), "processDefinitionId") == first);
    CHECK(server.rows("management/timer-jobs").size() == 1);
}

TEST_CASE("A failing job follows its retry cycle into a dead letter that keeps the whole error", "[jobs]") {
    const std::string cause = std::string(5000, 'x') + "the end";
    std::atomic<int> status = 500;
    MockService service([&](const api::Request&) { return api::Response{status, "text/plain", cause, {}}; });
    TestServer server(Executor::On);
    server.deploy(line({http_task("call", service.url(), async, retry_cycle("R2/PT1H"))}));
    const std::string instance = server.start();

    REQUIRE(eventually([&] { return server.jobs(instance, "timer-jobs").size() == 1; }));
    server.clock->advance(1h);
    REQUIRE(eventually([&] { return server.jobs(instance, "deadletter-jobs").size() == 1; }));
    CHECK(server.database->select(
              "select length(exception_msg_) from act_ru_deadletter_job where element_id_ = 'call'") == "2000");
    const std::string id = server.jobs(instance, "deadletter-jobs")[0]["id"];
    CHECK_THAT(server.send("GET", "management/deadletter-jobs/" + id + "/exception-stacktrace").text, has_text(cause));

    status = 200;
    server.post("management/deadletter-jobs", {{"action", "move"}, {"jobIds", {id}}});
    REQUIRE(eventually([&] { return server.has_ended(instance); }));
    const auto requests = service.requests();
    REQUIRE(requests.size() == 3);
    CHECK(requests.front().header("Idempotency-Key") == requests.back().header("Idempotency-Key"));
    CHECK(server.database->select("select count(*) from act_ge_bytearray where name_ = 'stacktrace'") == "0");
}

TEST_CASE("Reviving in bulk is all or nothing", "[jobs]") {
    TestServer server;
    server.deploy(line({service("fail", "${missing}", async, extensions(retry_cycle("R1/PT1S")))}));
    server.start();
    server.run_jobs();
    const std::string id = server.rows("management/deadletter-jobs").at(0)["id"];
    CHECK(server.call("POST", "management/deadletter-jobs", {{"action", "move"}, {"jobIds", {id, "none"}}}).status ==
          404);
    CHECK(server.rows("management/deadletter-jobs").size() == 1);
}

TEST_CASE("A callee may change the instance that is calling it, and is called once", "[jobs]") {
    TestServer server;
    std::string instance;
    MockService service([&](const api::Request&) {
        Client(server).put("runtime/process-instances/" + instance + "/variables", rest_variables({{"seen", true}}));
        return api::Response::json("answer");
    });
    server.deploy(line({"go", http_task("call", service.url()), "after"}));
    instance = server.start();
    server.complete(instance, "go");
    CHECK(server.variables(instance) == Json{{"callResponseBody", "answer"}, {"seen", true}});
    CHECK(service.requests().size() == 1);
}

TEST_CASE("A caller whose step is cancelled during its outside call gets 409", "[jobs]") {
    TestServer server;
    std::string instance;
    MockService service([&](const api::Request&) {
        return api::Response::empty(Client(server).send("DELETE", "runtime/process-instances/" + instance).status);
    });
    server.deploy(line({"go", http_task("call", service.url()), "after"}));
    instance = server.start();
    CHECK_THROWS_WITH(server.complete(instance, "go"), has_text("409"));
}

TEST_CASE("An answer that arrives during a suspension is kept across a restart", "[jobs]") {
    TestServer server(Executor::On);
    MockService service([&](const api::Request& request) {
        Client(server).set_suspended(request.body, true);
        return api::Response::json("kept");
    });
    server.deploy(
        line({http_task("call", service.url(), async, field("requestBody", "${execution.processInstanceId}"))}));
    const std::string instance = server.start();
    REQUIRE(eventually(
        [&] { return server.database->select("select count(custom_values_id_) from act_ru_suspended_job") == "1"; }));

    server.restart();
    server.set_suspended(instance, false);
    REQUIRE(eventually([&] { return server.has_ended(instance); }));
    CHECK(server.variables(instance)["callResponseBody"] == "kept");
    CHECK(service.requests().size() == 1);
}

TEST_CASE("Exclusive jobs of one instance never call the outside at the same time, on any node", "[jobs]") {
    std::mutex mutex;
    std::multiset<std::string> calling;
    std::atomic<bool> overlapped = false;
    MockService service([&](const api::Request& request) {
        std::unique_lock lock(mutex);
        if (calling.contains(request.body)) overlapped = true;
        const auto entry = calling.insert(request.body);
        lock.unlock();
        std::this_thread::sleep_for(30ms);
        lock.lock();
        calling.erase(entry);
        return api::Response::empty(200);
    });
    TestServer first(Executor::On);
    TestServer second(first, Executor::On);
    const auto call = [&](const std::string& id) {
        return sequence({(id + "go").c_str(),
                         http_task(id, service.url(), async, field("requestBody", "${execution.processInstanceId}"))});
    };
    first.deploy(line({branches("parallel", {call("a"), call("b"), call("c")})}));
    for (int count = 0; count < 5; ++count) {
        const std::string instance = first.start();
        first.complete(instance, "ago");
        second.complete(instance, "bgo");
        first.complete(instance, "cgo");
    }
    REQUIRE(eventually([&] { return first.rows("runtime/process-instances").empty(); }));
    CHECK_FALSE(overlapped);
    CHECK(service.requests().size() == 15);
}

TEST_CASE("A job whose lease has passed to another node does not commit here", "[jobs]") {
    TestServer server(Executor::On);
    MockService service([&](const api::Request&) {
        server.database->run("update act_ru_job set lock_owner_ = 'other', lock_exp_time_ = '2999-01-01'");
        return api::Response::empty(200);
    });
    server.deploy(line({http_task("call", service.url(), async)}));
    const std::string instance = server.start();
    REQUIRE(eventually([&] { return service.requests().size() == 1; }));
    server.restart();
    CHECK(column(server.jobs(instance), "lockOwner") == "other");
    CHECK(column(server.jobs(instance), "retries") == "3");
}

TEST_CASE("A suspended definition starts nothing, on any node, and can take its instances with it", "[jobs]") {
    TestServer server;
    TestServer other(server, Executor::Off);
    const std::string path = "repository/process-definitions/" + server.deploy(line({"a"}));
    const std::string instance = other.start();
    server.put(path, {{"action", "suspend"}, {"includeProcessInstances", true}});
    CHECK_THROWS_WITH(other.start(), has_text("suspended"));
    CHECK_THROWS_WITH(other.complete(instance, "a"), has_text("409"));
    CHECK(server.database->select("select distinct suspension_state_ from act_ru_execution") == "2");

    server.put(path, {{"action", "activate"}, {"includeProcessInstances", true}});
    other.complete(instance, "a");
    CHECK(other.has_ended(instance));
}

}  // namespace
}  // namespace sluice::testing
