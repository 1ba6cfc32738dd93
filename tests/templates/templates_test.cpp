#include <cstdlib>
#include <string>

#include "cli/check.h"
#include "tests/support/engine.h"
#include "tests/templates/examples.h"

namespace sluice::testing {
namespace {

const std::string templates = "/api/v1/templates";

bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::string save(Client& client, const Json& document) {
    return templates + "/" + client.post(templates, document)["uuid"].get<std::string>();
}

/// Asks an independent validator.
bool fits_a_schema(Client& client, const std::vector<std::string>& documents, bool expected) {
    cli::ScratchFolder folder;
    Json job{{"documents", documents}, {"expected", expected}};
    for (const std::string name : {"view-content", "flow-elements"}) {
        job["schemas"].push_back(client.get("/api/v1/schemas/" + name + ".schema.json"));
    }
    folder.write("job", to_text(job));
    folder.write("judge.py", R"(
import json, sys
from jsonschema import Draft202012Validator as Validator
job = json.load(sys.stdin)
for schema in job["schemas"]:
    Validator.check_schema(schema)
for text in job["documents"]:
    assert any(Validator(schema).is_valid(json.loads(text)) for schema in job["schemas"]) == job["expected"], text
)");
    return std::system(("cd '" + folder.path().string() + "' && /usr/bin/python3 judge.py < job").c_str()) == 0;
}

TEST_CASE("A template comes back as it was sent", "[templates]") {
    TestServer server;
    const std::string sent = R"({"z":1,"viewContent":{"zoom":1.50,"nodes":[{"id":"a","E":2.1e11,)"
                             R"("big":123456789012345678901234567890,"nul":"\u0000"}]},"name":"一","a":[])";
    const Reply saved = server.send("POST", templates, "\xEF\xBB\xBF" + sent + "}");
    REQUIRE(saved.status == 201);
    const std::string uuid = saved.json()["uuid"];
    CHECK(server.send("GET", templates + "/" + uuid).text.starts_with(sent + R"(,"uuid":)"));
    CHECK(column(server.get(templates)["templates"], "name") == "一");
    CHECK(server.database->select("select uuid from simulation_flow_template where viewContent = view_content"
                                  " and approveFlowId is null and approve_flow_id is null") == uuid);
}

TEST_CASE("A bad template is refused with its cause, and the schemas agree about shapes", "[templates]") {
    TestServer server;
    std::vector<std::string> malformed;
    std::vector<std::string> well_formed{branching_topology, flow_elements, to_text(template_of("1>网格"))};
    for (const Refusal& refusal : refusals()) {
        const Reply reply = server.send("POST", templates, refusal.document);
        CAPTURE(refusal.document, reply.text);
        CHECK(reply.status == 400);
        CHECK(holds(reply.text, refusal.words));
        (refusal.malformed ? malformed : well_formed).push_back(refusal.document);
    }
    CHECK(server.rows("repository/deployments").empty());
    CHECK(fits_a_schema(server, well_formed, true));
    CHECK(fits_a_schema(server, malformed, false));
}

TEST_CASE("A run keeps its version through a change and a deletion of the template", "[templates]") {
    TestServer server;
    const std::string path = save(server, template_of("a>b"));
    const std::string first = server.post(path + "/runs")["id"];
    CHECK(server.put(path, template_of("a>c"))["version"] == 2);
    const std::string second = server.post(path + "/runs")["id"];
    const Json old = server.post(path + "/runs", {{"version", 1}, {"startNodeId", "b"}});
    CHECK(server.get(path + "/versions")["versions"].size() == 2);
    CHECK(server.get(path + "?version=1")["viewContent"] == template_of("a>b")["viewContent"]);

    CHECK(server.send("DELETE", path).status == 204);
    CHECK(server.send("GET", path).status == 404);
    CHECK(server.call("POST", "runtime/process-instances", {{"processDefinitionId", old["processDefinitionId"]}})
              .status == 409);
    server.restart();
    for (const std::string& run : {first, second}) server.complete(run, "a");
    CHECK(server.open_tasks(first) == "b");
    CHECK(server.open_tasks(second) == "c");
    CHECK(server.open_tasks(old["id"]) == "b");
}

TEST_CASE("Parameters saved under a template's uuid follow it until the run starts, and reach the executor",
          "[templates]") {
    TestServer server;
    const MockService solver;
    Json document = template_of("confirm>solve");
    document["viewContent"]["nodes"][1].update({{"executor", "http"}, {"config", {{"url", solver.url()}}}});
    const std::string uuid = server.post(templates, document)["uuid"];
    const std::string path = templates + "/" + uuid;
    const auto save_mesh = [&](const std::string& run, const std::string& mesh) {
        server.post("/process/saveParamsByDefinitionId",
                    {{"processDefinitionId", uuid}, {"runId", run}, {"nodeId", "solve"}, {"params", {{"mesh", mesh}}}});
    };
    const auto parameters_sent = [&](const std::string& instance) {
        server.complete(instance, "confirm");
        server.run_jobs();
        return to_text(parse_json(solver.requests().back().body)["params"]);
    };

    save_mesh("early", "fine");
    server.put(path, document);
    const Json request{{"runId", "early"}, {"params", {{"load", 5}, {"mesh", "coarse"}}}};
    const std::string early = server.post(path + "/runs", request)["id"];
    CHECK(server.call("POST", path + "/runs", request).status == 409);
    CHECK(parameters_sent(early) == R"({"load":5,"mesh":"fine"})");

    const std::string late =
        server.post("/process/startByProcessDefinitionId",
                    {{"processDefinitionId", uuid}, {"variables", {{"runId", "late"}}}})["data"]["processInstanceId"];
    server.put(path, document);
    save_mesh("late", "finer");
    CHECK(parameters_sent(late) == R"({"mesh":"finer"})");
}

TEST_CASE("An executeType is run as the operator has mapped it", "[templates]") {
    const MockService solver;
    TestServer server(Executor::Off, [&](cli::Settings& settings) {
        settings.handlers.mapped["HpcHandler"] = to_text({{"executor", "http"}, {"url", solver.url()}});
    });
    const Json elements =
        parse_json(R"([{"id": "a", "type": "serviceTask", "executeConfig": {"executeType": "HPC"}}])");
    server.post(save(server, elements) + "/runs");
    server.run_jobs();
    CHECK(solver.requests().size() == 1);
}

TEST_CASE("Each version can be run only once its approval has passed", "[templates]") {
    TestServer server;
    Json document = template_of("a");
    document["approveFlowId"] = "p";
    CHECK(server.call("POST", templates, document).status == 400);
    server.deploy("<startEvent id='s'/><userTask id='review'/><sequenceFlow sourceRef='s' targetRef='review'/>");
    const std::string path = save(server, document);
    const auto start = [&] { return server.send("POST", path + "/runs").status; };
    const auto approval = [&]() -> std::string { return server.get(path)["approvalInstanceId"]; };

    CHECK(start() == 409);
    const Json definition{{"processDefinitionId", server.get(path)["processDefinitionId"]}};
    CHECK(server.call("POST", "runtime/process-instances", definition).status == 409);
    const std::string called = "calledElement='" + definition["processDefinitionId"].get<std::string>() + "'";
    server.deploy_file(
        models::file_of(process("caller", {node("callActivity", "c", called + " flowable:calledElementType='id'")})));
    CHECK(server.call("POST", "runtime/process-instances", {{"processDefinitionKey", "caller"}}).status == 409);
    server.complete(approval(), "review");
    CHECK(start() == 201);
    server.send("DELETE", "history/historic-process-instances/" + approval());
    CHECK(start() == 201);

    CHECK(server.put(path, template_of("b"))["approvalStatus"] == "PENDING");
    server.complete(approval(), "review", {{"approved", false}});
    CHECK(start() == 409);
    server.put(path, document);
    server.post("/api/v1/instances/" + approval() + "/cancel");
    CHECK(server.get(path)["approvalStatus"] == "REJECTED");
    CHECK(start() == 409);

    document["approveFlowId"] = nullptr;
    server.put(path, document);
    CHECK(start() == 201);
}

TEST_CASE("A join waits for each branch that the conditions took, and for no other", "[templates]") {
    TestServer server;
    const std::string path = save(server, parse_json(branching_topology));
    for (const auto& [load, branch] : {std::pair{900, "heavy"}, {100, "light"}}) {
        const std::string run = server.post(path + "/runs", {{"params", {{"load", load}}}})["id"];
        server.complete(run, std::string("mesh ") + branch);
        CHECK(server.open_tasks(run) == "check");
        server.complete(run, "check report");
        CHECK(server.has_ended(run));
    }
}

TEST_CASE("Flow elements become chains and user tasks", "[templates]") {
    TestServer server;
    const std::string run = server.post(save(server, parse_json(flow_elements)) + "/runs")["id"];
    server.complete(run, "prepare");
    server.run_jobs();
    const Json mesh = server.get("/api/v1/instances/" + run)["nodes"][1];
    REQUIRE(mesh["status"] == "WAITING_CALLBACK");
    server.post("/process/asyncCallback", {{"asyncTaskId", mesh["asyncTaskId"]}, {"status", "SUCCESS"}});
    server.run_jobs();
    server.complete(run, "mesh");
    CHECK(server.open_tasks(run) == "solve_waitUser");
}

TEST_CASE("Ids and names stay as they were drawn, in a file that deploys by itself", "[templates]") {
    TestServer server;
    const std::string name = R"(<b>${1 + 1} \#{2} & "网格"</b>)";
    Json document = template_of("网格>7f0c-1>_x41_>_x41网>start>flow1");
    for (Json& node : document["viewContent"]["nodes"]) node["name"] = name;
    document["viewContent"]["nodes"][1].update(
        {{"executor", "http"}, {"executeMode", "MANUAL"}, {"config", {{"url", "http://never-called.invalid/"}}}});
    const std::string path = save(server, document);
    const std::string file = server.send("GET", path + "/bpmn").text;
    CHECK(holds(file, R"(<bpmndi:BPMNShape id="drawing4" bpmnElement="_x37_f0c-1">)"));
    CHECK_FALSE(holds(file, "id=\"网格\""));

    const Json deployed{{"processDefinitionId", server.deploy_file(file)}};
    for (const Json& started : {server.post(path + "/runs"), server.post("runtime/process-instances", deployed)}) {
        const std::string run = started["id"];
        const Json nodes = server.get("/api/v1/instances/" + run)["nodes"];
        CHECK(column(nodes, "id") == column(document["viewContent"]["nodes"], "id"));
        CHECK(nodes[1]["name"] == name);
        CHECK(column(server.rows("runtime/tasks?processInstanceId=" + run), "name") == name);
        server.complete(run, "网格");
        CHECK(column(server.rows("runtime/tasks?processInstanceId=" + run), "name") == name);
    }
}

TEST_CASE("sluice check judges a template's file", "[templates]") {
    cli::ScratchFolder folder;
    const auto results = cli::check(
        {folder.write("good.json", branching_topology), folder.write("bad.json", to_text(template_of("a>b>a")))});
    CHECK(results.at(0).problems.empty());
    CHECK(holds(results.at(1).problems.at(0).message, "cycle"));
}

}  // namespace
}  // namespace sluice::testing
