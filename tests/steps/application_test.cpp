#include "cli/check.h"
#include "tests/steps/simulation.h"

namespace sluice::testing {
namespace {

std::string delegate(const std::string& bean) { return "flowable:delegateExpression='${" + bean + "}'"; }

std::string listener(const std::string& tag, const std::string& event, const std::string& bean) {
    return fmt::format("<flowable:{} event='{}' {}/>", tag, event, delegate(bean));
}

std::string execute_config(const std::string& handler) {
    return extensions(R"(<flowable:executeConfig>{"executeType": ")" + handler + "\"}</flowable:executeConfig>");
}

Part callback_steps(const std::string& id) {
    return sequence(
        {node("receiveTask", id + "_wait"), node("serviceTask", id + "_check", delegate("asyncResultCheckDelegate"))});
}

/// As the application expands a solver's task, a local application's and a plain one, with its retry task.
std::string expanded_flow() {
    const std::string prepares =
        extensions(listener("executionListener", "start", "userTaskDirectoryPreparationListener"));
    return line({node("serviceTask", "mesh_register", delegate("localAppRegisterDelegate"), prepares),
                 callback_steps("mesh"), "mesh",
                 node("userTask", "solve_waitUser",
                      "flowable:skipExpression=\"${nodeExecutionStrategy.shouldSkip(execution, 'solve')}\""),
                 node("serviceTask", "solve", delegate("universalDelegate"), execute_config("HPC")),
                 callback_steps("solve"), node("userTask", "review", "", prepares)}) +
           node("userTask", "retryTask", "", extensions(listener("taskListener", "complete", "retryRedirectListener")))
               .xml;
}

/// The application's handler `HpcHandler` posts to `hpc`.
class Application : public Simulation {
public:
    explicit Application(
        const MockService& hpc, const Adjust& adjust = [](cli::Settings&) {})
        : Simulation(accept, [&](cli::Settings& settings) {
              settings.handlers.mapped["HpcHandler"] = to_text(Json{{"executor", "http"}, {"url", hpc.url()}});
              adjust(settings);
          }) {}

    void report(std::size_t node, const std::string& status) {
        call_back(shown()["nodes"][node]["asyncTaskId"], status, "it says " + status);
    }
    void go_on(const std::string& key) {
        act("/process/continueServiceTask", {{"processInstanceId", instance}, {"taskDefinitionKey", key}});
    }
    void reach_solver() {
        report(0, "SUCCESS");
        go_on("mesh");
    }
};

TEST_CASE("An expanded definition runs as if its tasks had been drawn with executors", "[steps][application]") {
    const MockService hpc;
    Application run(hpc);
    run.begin(expanded_flow(), {{"_FLOWABLE_SKIP_EXPRESSION_ENABLED", GENERATE(true, false)}});
    CHECK(column(run.shown()["nodes"], "id") == "mesh review solve");
    run.reach_solver();
    run.report(1, "FAILED");
    CHECK(run.statuses() == "ERROR: SUCCESS ERROR INIT");

    run.put("/api/v1/instances/run/nodes/solve/params", {{"executeMode", "MANUAL"}});
    run.act("/process/retryToNode", {{"processInstanceId", run.instance}, {"targetNodeId", "solve"}});
    CHECK(run.statuses() == "RUNNING: SUCCESS WAITING_USER INIT");
    run.go_on("solve_waitUser");
    run.report(1, "SUCCESS");
    run.go_on("review");
    CHECK(run.statuses() == "SUCCESS: SUCCESS SUCCESS SUCCESS");
    CHECK(hpc.requests().size() == 2);
}

TEST_CASE("The shared retry task leads back to the failed step, or to the one that is named", "[steps][application]") {
    const MockService hpc;
    Application run(hpc);
    run.begin(expanded_flow());
    run.reach_solver();
    const auto retry = [&](const Json& variables) {
        run.report(1, "FAILED");
        REQUIRE(run.move(run.instance, {"solve_check"}, {"retryTask"}).status == 200);
        run.complete(run.instance, "retryTask", variables);
        run.run_jobs();
        return run.statuses();
    };
    CHECK(retry({{"targetNodeId", "mesh"}}) == "RUNNING: WAITING_CALLBACK INIT INIT");
    run.reach_solver();
    CHECK(retry(Json::object()) == "RUNNING: SUCCESS WAITING_CALLBACK INIT");
    CHECK(run.open_tasks(run.instance).empty());
}

TEST_CASE("A handler is found where the operator says, and one that is not mapped fails its step",
          "[steps][application]") {
    const MockService hpc;
    Application run(hpc, [](cli::Settings& settings) {
        settings.handlers.places = {"field:cfg", "documentation"};
        settings.handlers.handler_fields = {"kind"};
    });
    const std::string bean = delegate("universalDelegate");
    run.begin(line(
        {node("serviceTask", "a", bean, extensions(R"(<flowable:field name='cfg' stringValue='{"kind": "hpc"}'/>)")),
         node("serviceTask", "b", bean, R"(<documentation>{"kind": "Cloud"}</documentation>)")}));
    CHECK(run.statuses() == "ERROR: SUCCESS ERROR");
    CHECK_THAT(run.shown()["nodes"][1].value("message", ""), has_text("[handlers.\"Cloud\"]"));
}

TEST_CASE("Checking an expanded definition lists its unmapped handlers, and none of its beans",
          "[steps][application]") {
    cli::ScratchFolder folder;
    const Part word = node("serviceTask", "word", delegate("universalDelegate"), execute_config("exportWordScript"));
    const std::string file = folder.write("m.bpmn", models::model_of(expanded_flow() + word.xml));
    const cli::Checked unmapped = cli::check({file}).at(0);
    REQUIRE(unmapped.needs.size() == 1);
    CHECK(unmapped.needs[0].place.message == "HPC");

    const cli::Checked mapped = cli::check({file}, {.mapped = {{"HPC", R"({"executor": "slurm"})"}}}).at(0);
    CHECK(mapped.needs.empty());
    REQUIRE(mapped.warnings.size() == 1);
    CHECK(mapped.warnings[0].id == "word");
}

void speak_otherwise(cli::Settings& settings) {
    settings.dialect = {.paths = {{"startByProcessDefinitionId", "run/start"}, {"asyncCallback", "/hooks/done"}},
                        .request_fields = {{"processDefinitionId", "defId"},
                                           {"asyncTaskId", "ticket"},
                                           {"status", "state"},
                                           {"retryToNode.targetNodeId", "nodeId"}},
                        .envelope_fields = {{"message", "msg"}, {"data", "result"}, {"success", ""}},
                        .data_fields = {{"processInstanceId", "pid"}},
                        .values = {{"SUCCESS", "Finished"}, {"FAILED", "2"}, {"accepted", "taken"}, {"200", "0"}},
                        .allows_get = true,
                        .hides_errors = true};
}

TEST_CASE("A frontend with names of its own drives a run", "[steps][application]") {
    Simulation run(Simulation::accept, speak_otherwise);
    const std::string definition = run.deploy(line({run.step("a")}));
    run.act("/process/saveParamsByDefinitionId",
            {{"defId", definition}, {"runId", "run"}, {"nodeId", "a"}, {"cores", 8}});
    CHECK(run.get("/process/run/start?runId=run&defId=" + definition)["result"].contains("pid"));
    run.run_jobs();
    CHECK(run.submitted("a")["params"] == Json{{"cores", 8}});
    CHECK(run.submitted("a")["callbackUrl"] == run.address() + "/hooks/done");

    CHECK(run.act("/hooks/done", {{"ticket", run.submitted("a")["asyncTaskId"]}, {"state", 2}}) ==
          Json{{"code", 0}, {"msg", "OK"}, {"result", {{"outcome", "taken"}}}});
    CHECK(run.statuses() == "ERROR: ERROR");
    CHECK(run.act("/hooks/done", {{"ticket", "none"}, {"state", "finished"}})["code"] == 404);
    run.act("/process/retryToNode", {{"runId", "run"}, {"nodeId", "a"}});

    const auto standard = [&](const Json& token) {
        return run.call("POST", "/hooks/done", {{"asyncTaskId", token}, {"status", "SUCCESS"}},
                        {{"Sluice-Standard-Names", "true"}});
    };
    CHECK(standard("none").status == 404);
    CHECK(standard(run.submitted("a")["asyncTaskId"]).json()["data"]["outcome"] == "accepted");
}

TEST_CASE("A GET changes nothing for a page of another site", "[steps][application]") {
    Simulation run(Simulation::accept, speak_otherwise);
    const std::string start = "/process/run/start?defId=" + run.deploy(line({"a"}));
    const auto code_with = [&](api::Pairs headers) {
        headers.emplace_back("User-Agent", "Mozilla/5.0");
        return run.send("GET", start, "", headers).json()["code"].get<int>();
    };
    CHECK(code_with({}) == 403);
    CHECK(code_with({{"Sec-Fetch-Site", "cross-site"}}) == 403);
    CHECK(code_with({{"Referer", "https://other.test/page"}}) == 403);
    CHECK(code_with({{"Origin", "https://other.test"}, {"X-Requested-With", "XMLHttpRequest"}}) == 403);
    CHECK(run.rows("runtime/process-instances").empty());
    CHECK(code_with({{"Referer", run.address() + "/app"}}) == 0);
    CHECK(code_with({{"Sec-Fetch-Site", "same-origin"}}) == 0);
}

}  // namespace
}  // namespace sluice::testing
