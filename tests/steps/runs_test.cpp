#include "tests/steps/simulation.h"

namespace sluice::testing {
namespace {

const std::string run_path = "/api/v1/instances/run";

Reply start(Simulation& run, const Json& variables = {{"runId", "run"}}) {
    Reply reply = run.call("POST", "/process/startByProcessDefinitionId",
                           {{"processDefinitionId", run.definition}, {"variables", variables}});
    run.run_jobs();
    return reply;
}

TEST_CASE("A run is INIT from its first parameter, and keeps what was saved when it starts", "[steps][runs]") {
    Simulation run;
    run.definition = run.deploy(line({run.step("a"), run.step("b")}));
    CHECK(run.send("GET", run_path).status == 404);
    run.put(run_path + "/params", {{"load", 1}, {"mesh", "fine"}});
    CHECK(run.statuses() == "INIT:");
    run.post("/process/saveParamsByDefinitionId",
             {{"processDefinitionId", run.definition}, {"runId", "run"}, {"nodeId", "a"}, {"mesh", "coarse"}});
    CHECK(run.statuses() == "INIT: INIT INIT");
    CHECK(run.send("POST", run_path + "/pause").status == 409);

    run.instance = start(run, {{"runId", "run"}, {"userId", "ann"}, {"load", 2}}).json()["data"]["processInstanceId"];
    CHECK(run.shown("/params") == Json{{"runId", "run"}, {"userId", "ann"}, {"load", 2}, {"mesh", "fine"}});
    CHECK(run.submitted("a")["params"] == Json{{"load", 2}, {"mesh", "coarse"}});

    run.put(run_path + "/params", {{"load", 3}});
    run.put(run_path + "/nodes/b/params", {{"cores", 4}});
    run.finish("a");
    CHECK(run.submitted("b")["params"] == Json{{"load", 3}, {"cores", 4}});
    CHECK(run.variables(run.instance)["load"] == 3);
    CHECK(run.call("PUT", run_path + "/params", {{"runId", "other"}}).status == 400);
    run.finish("b");
    CHECK(run.call("PUT", run_path + "/params", {{"load", 4}}).status == 409);
}

TEST_CASE("A runId starts again only once its run has ended, and the earlier run stays listed", "[steps][runs]") {
    Simulation run;
    run.begin(line({run.step("a")}));
    CHECK(start(run).status == 409);
    run.finish("a");
    CHECK(start(run).status == 200);
    CHECK(run.statuses() == "RUNNING: WAITING_CALLBACK");
    CHECK(column(run.get("/api/v1/runs")["runs"], "status") == "RUNNING SUCCESS");
    CHECK(column(run.get("/api/v1/runs?status=SUCCESS")["runs"], "processInstanceId") == run.instance);
    CHECK(run.get("/api/v1/runs?size=1")["runs"].at(0)["progress"]["currentStepName"] == "a");
    CHECK(run.send("GET", "/api/v1/runs?size=many").status == 400);

    run.send("DELETE", "history/historic-process-instances/" + run.instance);
    CHECK(run.database->select("select run_id from sluice_run") == "run");
}

TEST_CASE("A run that is cancelled before its start cannot start", "[steps][runs]") {
    Simulation run;
    run.definition = run.deploy(line({run.step("a")}));
    run.put(run_path + "/nodes/a/params?processDefinitionId=" + run.definition, {{"cores", 4}});
    CHECK(run.act("cancel")["status"] == "CANCELLED");
    CHECK(start(run).status == 409);
    CHECK(run.database->select("select status from simulation_run where uuid = 'run'") == "CANCELLED");
}

TEST_CASE("A saved isAsync drops a step's callback, but cannot add one", "[steps][runs]") {
    Simulation run;
    const std::string config = fmt::format(R"(<sluice:config>{{"url": "{}"}}</sluice:config>)", run.cluster.url("/b"));
    run.begin(line({"first", run.step("a"), node("serviceTask", "b", "sluice:executor='http'", extensions(config))}));
    run.put(run_path + "/nodes/a/params", {{"isAsync", false}});
    CHECK_THAT(run.call("PUT", run_path + "/nodes/b/params", {{"isAsync", true}}).text, has_text("no callback"));
    run.complete(run.instance, "first");
    run.run_jobs();
    CHECK(run.statuses() == "SUCCESS: SUCCESS SUCCESS SUCCESS");
}

TEST_CASE("A pause holds the instances that a run has called, and a failure there is the run's", "[steps][runs]") {
    Simulation run;
    run.deploy_file(models::file_of(process("inner", {run.step("a"), run.step("b")})));
    run.begin(line({node("callActivity", "call", "calledElement='inner'")}));
    CHECK(run.act("pause")["status"] == "SUSPENDED");
    CHECK(run.send("POST", run_path + "/pause").status == 409);
    run.finish("a");
    CHECK(run.cluster.requests("/b").empty());
    run.act("resume");
    run.finish("b", "FAILED");
    CHECK(run.statuses() == "ERROR: ERROR");
    CHECK(run.database->select("select runId || nodeId from simulation_dead_letter") == "runb");
}

TEST_CASE("Attempts count up across retries and rewinds, and a dead letter names its own", "[steps][runs]") {
    Simulation run;
    run.begin(line({run.step("a"), run.step("b")}));
    run.finish("a");
    run.finish("b", "FAILED");
    run.act("nodes/b/retry");
    run.act("rewind", {{"target", "a"}});
    run.restart();
    run.finish("a");
    run.act("nodes/b/fail", {{"reason", "wrong mesh"}});

    CHECK(column(run.shown()["nodes"], "attempt") == "2 3");
    const Json attempts = run.shown("/nodes/b/attempts")["attempts"];
    CHECK(column(attempts, "attempt") == "1 2 3");
    CHECK(attempts.at(1)["status"] == "CANCELLED");
    const Json letter = run.get("/api/v1/dead-letters?runId=run")["deadLetters"].at(0);
    CHECK(letter["nodeId"] == "b");
    CHECK(letter["attempt"] == 3);
    CHECK(letter["message"] == "wrong mesh");
    CHECK(run.cluster.requests("/cancel").size() == 2);
    CHECK(run.send("POST", run_path + "/nodes/a/fail").status == 409);
}

TEST_CASE("The views have the documents' columns", "[steps][runs]") {
    Simulation run;
    run.begin(line({node("userTask", "mesh", "sluice:executor='localApp'"),
                    branches("parallel", {run.step("a"), run.step("b")}), "last"}));
    run.put(run_path + "/nodes/mesh/params", {{"outputDirId", 7}, {"note", std::string(1, '\0')}});
    run.act("/process/asyncCallback",
            {{"asyncTaskId", run.shown()["nodes"][0]["asyncTaskId"]}, {"status", "SUCCESS"}, {"resultJson", "{}"}});
    const auto select = [&](const std::string& columns, const std::string& from) {
        return run.database->select(fmt::format("select concat_ws('|', {}) from {}", columns, from));
    };
    CHECK(select("pre_node_ids, next_node_ids @> '[\"a\", \"b\"]', inputDirId, outPutDirId, requestJson, resultJson",
                 "simulation_flow_node where runId = 'run' and nodeId = 'mesh'") == "[]|t|7|{}|{}");
    CHECK(select("pre_node_ids, paramJson::json ->> 'executeMode'", "simulation_flow_node where nodeId = 'a'") ==
          "[\"mesh\"]|AUTO");
    CHECK(select("uuid, status, viewContent, totalStep, currentStep, currentStepName, paramJson", "simulation_run") ==
          R"(run|RUNNING|4|1|mesh|{"runId":"run"})");
    CHECK(select("runId, nodeId, status, resultJson", "simulation_local_job") == "run|mesh|SUCCESS|{}");
}

TEST_CASE("A MANUAL wait and a failure are events that name run and node", "[steps][runs]") {
    const MockService hook;
    Simulation run(Simulation::accept, [&](cli::Settings& settings) {
        settings.webhooks = {{"notices", hook.url()}};
        settings.webhook_secret = "hush";
        settings.webhook_events = {"step.waiting", "step.failed"};
    });
    run.begin(line({run.step("a"), run.step("b", "sluice:executeMode='MANUAL'")}));
    run.finish("a", "FAILED");
    run.act("nodes/a/force-pass");
    Names events;
    for (const api::Request& request : hook.requests()) {
        const Json event = parse_json(request.body);
        events.push_back(to_text(Json{event["type"], event["data"]["runId"], event["data"]["nodeId"]}));
    }
    CHECK(events == Names{R"(["step.failed","run","a"])", R"(["step.waiting","run","b"])"});
}

}  // namespace
TEST_CASE("A run that was started further on can go back to a task before its start", "[steps]") {
    Simulation run;
    run.begin(line({run.step("shape"), run.step("mesh"), branches("parallel", {run.step("left"), run.step("right")}),
                    run.step("report")}),
              {{"startNodeId", "left"}});
    run.finish("left");
    CHECK(column(run.shown("/rewind-targets")["targets"], "id") == "left mesh report shape");
    CHECK(run.call("POST", "/api/v1/instances/run/rewind", {{"target", "right"}}).status == 409);

    CHECK(run.act("rewind", {{"target", "mesh"}})["reset"] == Json{"mesh", "left", "report"});
    CHECK(run.statuses() == "RUNNING: SUCCESS WAITING_CALLBACK INIT INIT INIT");
    CHECK(run.cluster.requests("/cancel").size() == 1);
    for (const char* step : {"mesh", "left", "right", "report"}) run.finish(step);
    CHECK(run.statuses() == "SUCCESS: SUCCESS SUCCESS SUCCESS SUCCESS SUCCESS");
}

}  // namespace sluice::testing
