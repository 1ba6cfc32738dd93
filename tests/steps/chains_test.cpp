#include "tests/steps/simulation.h"

namespace sluice::testing {
namespace {

TEST_CASE("A step waits for its final callback, and the first one wins", "[steps]") {
    Simulation run;
    run.begin(line({run.step("solve"), "after"}));
    CHECK(run.statuses() == "RUNNING: WAITING_CALLBACK INIT");
    CHECK(run.submitted("solve")["callbackUrl"] == run.address() + "/process/asyncCallback");
    CHECK(run.finish("solve", "RUNNING") == "accepted");
    CHECK(run.statuses() == "RUNNING: WAITING_CALLBACK INIT");

    run.restart();
    CHECK(run.finish("solve") == "accepted");
    CHECK(run.finish("solve", "FAILED") == "repeated");
    CHECK(run.statuses() == "RUNNING: SUCCESS WAITING_USER");
    run.complete(run.instance, "after");
    CHECK(run.finish("solve") == "repeated");
    CHECK(run.statuses() == "SUCCESS: SUCCESS SUCCESS");
}

TEST_CASE("A callback that overtakes its own submission is kept", "[steps]") {
    Simulation run([&run](const api::Request& request) {
        Client(run).post("/process/asyncCallback",
                         {{"asyncTaskId", parse_json(request.body)["asyncTaskId"]}, {"status", "SUCCESS"}});
        return api::Response::empty(200);
    });
    run.begin(line({run.step("solve")}));
    CHECK(run.statuses() == "SUCCESS: SUCCESS");
    CHECK(run.cluster.requests("/solve").size() == 1);
}

TEST_CASE("A callback during a suspension takes effect on activation", "[steps]") {
    Simulation run;
    run.begin(line({run.step("solve")}));
    run.set_suspended(run.instance, true);
    CHECK(run.finish("solve") == "accepted");
    CHECK(run.statuses() == "SUSPENDED: SUSPENDED");
    run.set_suspended(run.instance, false);
    run.run_jobs();
    CHECK(run.statuses() == "SUCCESS: SUCCESS");
}

TEST_CASE("A failed callback is a dead letter of its own branch, and reviving it starts a new attempt", "[steps]") {
    Simulation run;
    run.begin(line({branches("parallel", {run.step("a"), run.step("b")})}));
    const std::string first = run.submitted("a")["asyncTaskId"];
    run.finish("a", "FAILED");
    run.finish("b");
    CHECK(run.statuses() == "ERROR: ERROR SUCCESS");
    CHECK(run.database->select("select element_id_ || ': ' || exception_msg_ from act_ru_deadletter_job") ==
          "a_check: a says FAILED");

    run.act("/process/saveParamsByDefinitionId",
            {{"processDefinitionId", run.definition}, {"runId", "run"}, {"nodeId", "a"}, {"params", {{"cores", 8}}}});
    if (GENERATE(true, false)) {
        run.act("nodes/a/retry");
    } else {
        run.act("/process-api/management/deadletter-jobs/" +
                    run.jobs(run.instance, "deadletter-jobs")[0]["id"].get<std::string>(),
                {{"action", "move"}});
    }
    CHECK(run.submitted("a")["asyncTaskId"] != first);
    CHECK(run.submitted("a")["params"] == Json{{"cores", 8}});
    run.finish("a");
    CHECK(run.statuses() == "SUCCESS: SUCCESS SUCCESS");
}

TEST_CASE("A failed step can be forced to pass, and no other can", "[steps]") {
    Simulation run;
    run.begin(line({run.step("solve"), "after"}));
    const Reply refusal = run.send("POST", "/api/v1/instances/run/nodes/solve/force-pass");
    CHECK(refusal.status == 409);
    CHECK(refusal.header("Content-Type") == "application/problem+json");
    run.finish("solve", "FAILED");
    run.act("nodes/solve/force-pass");
    CHECK(run.statuses() == "RUNNING: SUCCESS WAITING_USER");
}

TEST_CASE("A rewind cancels running work, and its late callback is stale", "[steps]") {
    Simulation run;
    run.begin(line({run.step("mesh"), branches("parallel", {run.step("a"), run.step("b")})}));
    run.finish("mesh");
    run.finish("b", "FAILED");
    const std::string abandoned = run.submitted("a")["asyncTaskId"];

    CHECK(run.act("rewind", {{"target", "mesh"}, {"dryRun", true}})["reset"] == Json{"mesh", "a", "b"});
    CHECK(run.statuses() == "ERROR: SUCCESS WAITING_CALLBACK ERROR");
    run.act("/process/retryToNode", {{"processInstanceId", run.instance}, {"targetNodeId", "mesh"}});
    CHECK(run.statuses() == "RUNNING: WAITING_CALLBACK INIT INIT");
    REQUIRE(run.cluster.requests("/cancel").size() == 1);
    CHECK(parse_json(run.cluster.requests("/cancel")[0].body)["asyncTaskId"] == abandoned);
    CHECK(run.call_back(abandoned, "SUCCESS") == "stale");
}

TEST_CASE("Retrying one branch leaves the others alone, unless all branches are asked for", "[steps]") {
    Simulation run;
    run.begin(line({branches("parallel", {run.step("a"), run.step("b"), sequence({run.step("c1"), run.step("c2")})})}));
    run.finish("a", "FAILED");
    run.finish("b", "FAILED");
    run.finish("c1");
    const Json request{{"runId", "run"}, {"targetNodeId", "a"}};
    CHECK(run.act("/process/retryToNode", request)["data"] ==
          Json{{"reset", {"a"}}, {"kept", {"c2"}}, {"failed", {"b"}}});
    run.act("/process/retryToNode?allBranches=true", request);
    CHECK(run.statuses() == "RUNNING: WAITING_CALLBACK WAITING_CALLBACK WAITING_CALLBACK INIT");
}

TEST_CASE("Cancelling an instance cancels its work after the instance has gone", "[steps]") {
    Simulation run;
    run.begin(line({run.step("solve")}));
    run.act("cancel", {{"reason", "enough"}});
    CHECK(run.statuses() == "CANCELLED: CANCELLED");
    CHECK(run.cluster.requests("/cancel").size() == 1);
    CHECK(run.finish("solve") == "stale");
}

TEST_CASE("A MANUAL step waits for its user, and a run's parameter overrides the mode", "[steps]") {
    Simulation run;
    run.begin(line({run.step("first", "sluice:executeMode='MANUAL'"), run.step("second")}));
    CHECK(run.open_tasks(run.instance) == "first_waitUser");
    run.act("/process/saveParamsByDefinitionId", {{"processDefinitionId", run.definition},
                                                  {"runId", "run"},
                                                  {"nodeId", "second"},
                                                  {"params", {{"executeMode", "MANUAL"}}}});
    run.act("/process/updateNodeParamProcessInstanceId",
            {{"processDefinitionId", run.definition}, {"runId", "run"}, {"processInstanceId", run.instance}});
    CHECK(run.database->select("select process_instance_id from process_node_param") == run.instance);

    run.act("/process/continueServiceTask?taskDefinitionKey=first&processInstanceId=" + run.instance);
    run.finish("first");
    CHECK(run.statuses() == "RUNNING: SUCCESS WAITING_USER");
    run.act("/process/continueServiceTask", {{"processInstanceId", "run"}, {"taskDefinitionKey", "second_waitUser"}});
    CHECK(run.statuses() == "RUNNING: SUCCESS WAITING_CALLBACK");
}

TEST_CASE("A local application gets its secret from the status, and its report is kept", "[steps]") {
    Simulation run;
    run.begin(line({node("userTask", "mesh", "sluice:executor='localApp'")}));
    const std::string token = run.get("/api/v1/instances/run")["nodes"][0]["asyncTaskId"];
    run.act("/process/asyncCallback", {{"asyncTaskId", token}, {"status", "SUCCESS"}, {"host", "desk-7"}});
    CHECK(run.open_tasks(run.instance) == "mesh");
    CHECK(run.database->select("select extra_json from simulation_local_job") == R"({"host":"desk-7"})");
}

TEST_CASE("A boundary event and multi-instance cover the whole chain", "[steps]") {
    Simulation run;
    run.begin(line({run.step("solve", "", times(2))}) + boundary("solve", timer("timeDuration", "PT1H"), "late"));
    CHECK(run.get("/api/v1/instances/run")["nodes"][0]["asyncTaskIds"].size() == 2);
    run.finish("solve");
    run.fire(run.instance, "lateevent");
    run.run_jobs();
    CHECK(run.statuses() == "RUNNING: CANCELLED WAITING_USER");
    CHECK(run.cluster.requests("/cancel").size() == 1);
}

TEST_CASE("A run can start inside one branch, and still gets past the join", "[steps]") {
    Simulation run;
    run.begin(line({"first", branches("parallel", {run.step("a"), "b"}), "last"}), {{"startNodeId", "a"}});
    run.finish("a");
    CHECK(run.open_tasks(run.instance) == "last");
    run.act("rewind", {{"target", "a"}});
    run.finish("a");
    run.complete(run.instance, "last");
    CHECK(run.statuses() == "SUCCESS: SUCCESS SUCCESS SUCCESS SUCCESS");
}

TEST_CASE("A program that exits with a failure before it calls back fails its step", "[steps]") {
    TestServer server(Executor::On, [](cli::Settings& settings) {
        settings.commands["crash"] = {"/bin/sh", "-c", "echo out of memory; exit 3"};
    });
    server.deploy(line({node("serviceTask", "solve", "sluice:executor='command' sluice:asyncCallback='true'",
                             extensions(R"(<sluice:config>{"command": "crash"}</sluice:config>)"))}));
    const std::string instance = server.start();
    REQUIRE(eventually([&] { return !server.jobs(instance, "deadletter-jobs").empty(); }));
    CHECK_THAT(column(server.jobs(instance, "deadletter-jobs"), "exceptionMessage"), has_text("out of memory"));
}

}  // namespace
TEST_CASE("Steps on parallel paths work at the same time, also if they do not call back", "[steps]") {
    std::atomic<int> begun = 0;
    const MockService service([&](const api::Request&) {
        ++begun;
        return api::Response::empty(eventually([&] { return begun >= 3; }) ? 200 : 500);
    });
    const auto work = [&](const std::string& id) {
        return node("serviceTask", id, "sluice:executor='http'",
                    extensions("<sluice:config>" + to_text({{"url", service.url()}}) + "</sluice:config>"));
    };
    TestServer server(Executor::On);
    server.deploy(line({branches("parallel", {work("a"), work("b"), work("c")})}));
    const std::string instance = server.start();
    CHECK(eventually([&] { return server.has_ended(instance); }));
    CHECK(begun == 3);
}

}  // namespace sluice::testing
