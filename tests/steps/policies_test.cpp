#include "tests/steps/simulation.h"

namespace sluice::testing {
namespace {

std::string message_of(Simulation& run) { return run.shown()["nodes"][0].value("message", ""); }

TEST_CASE("A step that misses its deadline fails, however lively, and its work is cancelled", "[steps][policies]") {
    Simulation run;
    run.begin(line({run.step("a", "", "", {{"deadlineSeconds", 1000}})}));
    run.pass(900);
    run.finish("a", "RUNNING");
    CHECK(run.statuses() == "RUNNING: WAITING_CALLBACK");
    run.pass(200);
    CHECK(run.statuses() == "ERROR: ERROR");
    CHECK(message_of(run) == "DEADLINE: 'a' did not finish within 1000 s");
    CHECK(run.cluster.requests("/cancel").size() == 1);
    CHECK(run.finish("a") == "repeated");

    run.put("/api/v1/instances/run/nodes/a/params", {{"deadlineSeconds", 0}});
    run.act("nodes/a/retry");
    CHECK(run.jobs(run.instance, "timer-jobs").empty());
}

TEST_CASE("Each RUNNING callback renews the silence limit", "[steps][policies]") {
    Simulation run;
    run.begin(line({run.step("a", "", "", {{"silenceSeconds", 1000}})}));
    for (int beat = 0; beat < 3; ++beat) {
        run.pass(800);
        CHECK(run.finish("a", "RUNNING") == "accepted");
    }
    run.pass(1100);
    CHECK_THAT(message_of(run), has_text("SILENCE"));
}

TEST_CASE("A step that ends in time while its run is paused does not expire", "[steps][policies]") {
    Simulation run;
    run.begin(line({run.step("a", "", "", {{"deadlineSeconds", 1000}, {"silenceSeconds", 500}}), "after"}));
    run.act("pause");
    run.finish("a");
    run.pass(2000);
    run.act("resume");
    run.pass(0);
    CHECK(run.statuses() == "RUNNING: SUCCESS WAITING_USER");
}

TEST_CASE("A listed cause is retried after the pause, as often as allowed, and no other", "[steps][policies]") {
    Simulation run;
    run.begin(line(
        {run.step("a", "", "", {{"retryOn", {"NODE_FAIL", "by"}}, {"retryCount", 2}, {"retryPauseSeconds", 600}})}));
    const auto fail_with = [&](const std::string& message) {
        run.call_back(run.submitted("a")["asyncTaskId"], "FAILED", message);
        const std::size_t before = run.cluster.requests("/a").size();
        run.pass(100);
        CHECK(run.cluster.requests("/a").size() == before);
        run.pass(600);
        return run.statuses();
    };
    CHECK(fail_with("job 7: NODE_FAIL") == "RUNNING: WAITING_CALLBACK");
    CHECK(fail_with("job 8: NODE_FAIL") == "RUNNING: WAITING_CALLBACK");
    CHECK(fail_with("job 9: NODE_FAIL") == "ERROR: ERROR");
    run.act("nodes/a/retry");
    CHECK(fail_with("job 10: NODE_FAIL") == "RUNNING: WAITING_CALLBACK");
    CHECK(fail_with("diverged") == "ERROR: ERROR");

    run.act("nodes/a/retry");
    run.act("nodes/a/fail");
    CHECK(message_of(run) == "Failed by admin");
    CHECK(run.shown()["nodes"][0]["attempt"] == 6);
}

TEST_CASE("A deadline stops a step that waits for its program instead of a callback", "[steps][policies]") {
    TestServer server(Executor::On, [](cli::Settings& settings) { settings.commands["nap"] = {"/bin/sleep", "600"}; });
    server.deploy(
        line({node("serviceTask", "a", "sluice:executor='command'",
                   extensions(R"(<sluice:config>{"command": "nap", "deadlineSeconds": 1}</sluice:config>)"))}));
    const std::string instance = server.start();
    REQUIRE(eventually([&] { return !server.jobs(instance, "deadletter-jobs").empty(); }));
    CHECK_THAT(column(server.jobs(instance, "deadletter-jobs"), "exceptionMessage"), has_text("DEADLINE"));
}

TEST_CASE("A wrong policy is refused in a model and in parameters", "[steps][policies]") {
    Simulation run;
    const Json wrong = GENERATE(Json{{"deadlineSeconds", -1}}, Json{{"retryOn", "("}}, Json{{"retryCount", "often"}});
    CHECK_THAT(models::problems_in(models::model_of(line({run.step("a", "", "", wrong)}))),
               has_text(wrong.begin().key()));
    run.begin(line({run.step("a")}));
    CHECK(run.call("PUT", "/api/v1/instances/run/nodes/a/params", wrong).status == 400);
}

}  // namespace
}  // namespace sluice::testing
