#include <chrono>
#include <string>

#include "bpmn/load/xml.h"
#include "runtime/store/database.h"
#include "runtime/store/monitoring/backlog.h"
#include "tests/identity/staff.h"
#include "tests/steps/simulation.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

/// Asks until the server has counted everything.
Json counted(Client& client, const std::string& path) {
    Json answer;
    REQUIRE(eventually([&] { return (answer = client.get("/api/v1/" + path))["complete"] == true; }));
    return answer;
}

Json counts(Client& client) { return counted(client, "definitions")["definitions"].at(0)["counts"]; }

std::string found(Client& client, const std::string& query) {
    return column(counted(client, "instances?" + query)["instances"], "businessKey");
}

std::string start_as(Client& client, const std::string& key, const Json& variables = Json::object()) {
    return client.post(
        "runtime/process-instances",
        {{"processDefinitionKey", "p"}, {"businessKey", key}, {"variables", rest_variables(variables)}})["id"];
}

TEST_CASE("Each count of a definition is the length of its list, and follows commands and the clock", "[monitoring]") {
    TestServer server(Executor::Off);
    const std::string once = extensions("<flowable:failedJobRetryTimeCycle>R1/PT1M</flowable:failedJobRetryTimeCycle>");
    server.deploy(line({node("userTask", "a", "flowable:dueDate='PT1H'"), service("b", "${fine}", async, once)}));
    CHECK(counts(server)["running"] == 0);
    start_as(server, "late");
    server.set_suspended(start_as(server, "held"), true);
    server.complete(start_as(server, "broken"), "a");
    server.complete(start_as(server, "done", {{"fine", true}}), "a");
    server.send("DELETE", "runtime/process-instances/" + start_as(server, "dropped"));
    server.run_jobs();
    CHECK(counts(server)["overdue"] == 0);

    server.clock->advance(2h);
    const Json expected{{"running", "broken held late"}, {"waiting", "held late"}, {"failed", "broken"},
                        {"overdue", "held late"},        {"suspended", "held"},    {"completed", "done"},
                        {"cancelled", "dropped"}};
    for (const auto& entry : expected.items()) {
        CAPTURE(entry.key());
        CHECK(found(server, "state=" + entry.key()) == entry.value());
        CHECK(counts(server)[entry.key()] == counted(server, "instances?state=" + entry.key())["instances"].size());
    }
}

TEST_CASE("Instances are found by key, wildcard, time and variable, also after they have ended", "[monitoring]") {
    TestServer server(Executor::Off);
    server.deploy(line({"a"}));
    const std::string first = start_as(server, "PO_1", {{"amount", 12}, {"urgent", true}});
    server.clock->advance(1h);
    const std::string later = format_time(server.clock->now());
    start_as(server, "PO-2", {{"amount", "12"}, {"urgent", false}});
    start_as(server, "other", {{"amount", 12.5}});
    if (GENERATE(false, true)) server.complete(first, "a");

    CHECK(found(server, "search=PO_1") == "PO_1");
    CHECK(found(server, "search=" + first) == "PO_1");
    CHECK(found(server, "search=po*") == "PO-2 PO_1");
    CHECK(found(server, "search=*_*") == "PO_1");
    CHECK(found(server, "startedAfter=" + later) == "PO-2 other");
    CHECK(found(server, "variableName=amount&variableValue=12") == "PO-2 PO_1");
    CHECK(found(server, "variableName=amount&variableValue=12.50") == "other");
    CHECK(found(server, "variableName=urgent&variableValue=true") == "PO_1");
    CHECK(found(server, "processDefinitionKey=none").empty());
    for (const std::string query : {"state=odd", "startedAfter=soon", "variableName=a", "nodeId=a", "size=1001"}) {
        CHECK(server.send("GET", "/api/v1/instances?" + query).status == 400);
    }
}

TEST_CASE("Counts and pages stay right across slices, in any order of ids and on any node", "[monitoring]") {
    TestServer server(Executor::Off);
    const std::string definition = server.deploy(line({"a"}));
    const std::string own = start_as(server, "own");
    server.database->run(
        "insert into sluice_past_instance (id_, proc_def_id_, tenant_id_, business_key_, start_time_, end_time_)"
        " select md5(n::text), '" +
        definition +
        "', '', 'old-' || n, timestamp '2001-01-01' + n * interval '1 minute',"
        " '2002-01-01' from generate_series(1, 9000) n");

    CHECK(counts(server)["completed"] == 9000);
    CHECK(found(server, "size=3") == "old-8999 old-9000 own");
    CHECK(found(server, "start=8999") == "old-1 old-2");
    CHECK(counted(server, "instances?startedBefore=2001-01-02T00:00:00Z")["total"] == 1440);
    server.complete(own, "a");
    CHECK(counts(server)["completed"] == 9001);
    CHECK(counts(server)["running"] == 0);

    TestServer other(server, Executor::Off);
    start_as(other, "far");
    CHECK(eventually([&] { return found(server, "state=waiting") == "far"; }));
}

TEST_CASE("A chain counts as the task that was drawn, and the details tell each attempt", "[monitoring]") {
    Simulation run;
    run.begin(line({run.step("mesh"), run.step("solve")}));
    const std::string definition = "definitions/" + run.definition;
    run.clock->advance(90s);
    run.finish("mesh");
    run.finish("solve", "FAILED");

    CHECK(counted(run, definition)["nodes"] == parse_json(R"([{"id": "solve", "running": 1, "failed": 1}])"));
    CHECK(counted(run, "instances?state=failed&nodeId=solve&processDefinitionId=" + run.definition)["total"] == 1);
    CHECK(run.get("/api/v1/" + definition + "/durations")["nodes"].at(0)["milliseconds"] >= 90'000);
    CHECK(column(run.shown("/details")["jobs"], "state") == "dead");

    run.act("rewind", {{"target", "mesh"}});
    const Json details = run.shown("/details");
    CHECK(column(details["attempts"], "nodeId") == "mesh mesh solve");
    CHECK_THAT(column(details["visits"], "state"), has_text("undone"));
    CHECK_THAT(column(details["path"], "activityId"), !has_text("solve_"));
    CHECK_THAT(to_text(details), !has_text(run.submitted("mesh")["asyncTaskId"].get<std::string>()));
}

TEST_CASE("The load has each start and end in its minute, and keeps the peak of the backlog", "[monitoring]") {
    TestServer server(Executor::Off);
    server.deploy(line({service("a", "${true}", async)}));
    server.start();
    server.start();
    runtime::store::Database database(server.database->url);
    runtime::store::record_backlog(database, server.clock->now());
    server.clock->advance(10min);
    server.run_jobs();

    const Json load = counted(server, "load");
    std::string story;
    for (const Json& point : load["points"]) {
        for (const std::string name : {"started", "jobs", "ended"}) {
            if (point[name] != 0) story += name + " " + to_text(point[name]) + "; ";
        }
    }
    CHECK(story == "started 2; jobs 2; ended 2; ");
    CHECK(load["points"].size() == 60);
    CHECK(load["jobs"] == 0);
}

TEST_CASE("A designer sees definitions and diagrams, and nothing of instances", "[monitoring]") {
    Staff server(Executor::Off);
    server.hire("dee", "designer");
    const std::string definition = "/api/v1/definitions/" + server.deploy(line({"a"}));
    server.start();
    CHECK_FALSE(server.as("dee", "GET", "/api/v1/definitions").json()["definitions"].at(0).contains("counts"));
    CHECK(server.as("dee", "GET", definition).json()["nodes"].empty());
    CHECK(server.as("dee", "GET", definition + "/diagram").status == 200);
    CHECK(server.as("dee", "GET", definition + "/durations").status == 403);
}

TEST_CASE("A diagram places every node of a model that has no coordinates, under ids that viewers take",
          "[monitoring]") {
    TestServer server(Executor::Off);
    const std::string file = models::file_of(process("p", {service("审批", "${secret}"), sub_process("inner", {"b"})}));
    const std::string xml = server.send("POST", "/api/v1/diagrams", file).json()["xml"];
    CHECK_THAT(xml, !has_text("id=\"审批") && !has_text("secret"));

    const auto root = bpmn::parse_xml(xml);
    Json shapes = Json::array();
    root->walk([&](const bpmn::Element& element) {
        if (element.name == "BPMNShape") shapes.push_back({{"id", element.get("bpmnElement")}});
    });
    CHECK(column(shapes, "id") == "b inner innerend innerstart pend pstart 审批");
    CHECK(server.send("POST", "/api/v1/diagrams", "not a model").status == 400);
}

}  // namespace
}  // namespace sluice::testing
