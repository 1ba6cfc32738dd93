#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

TEST_CASE("Only health and callbacks need no sign-in", "[api]") {
    TestServer server;
    const api::Pairs nobody{{"Authorization", ""}};
    CHECK(server.send("GET", "/health", "", nobody).status == 200);
    CHECK(server.send("POST", "/process/asyncCallback?asyncTaskId=none&status=SUCCESS", "", nobody).status == 404);
    for (const char* path :
         {"/process-api/runtime/tasks", "/service/runtime/tasks", "/flowable-rest/service/runtime/tasks",
          "/external-job-api/jobs", "/api/v1/openapi.json"}) {
        CAPTURE(path);
        CHECK(server.send("GET", path).status == 200);
        CHECK_THAT(server.send("GET", path, "", nobody).header("WWW-Authenticate"), has_text("Basic"));
        CHECK(server.send("GET", path, "", {{"Authorization", "Basic YWRtaW46d3Jvbmc="}}).status == 401);
    }
    CHECK_THAT(server.database->select("select pwd_ from act_id_user"), has_text("$argon2id$"));
}

TEST_CASE("A remembered password stops working once another node has changed it", "[api]") {
    TestServer server;
    REQUIRE(server.send("GET", "runtime/tasks").status == 200);
    const TestServer other(server, Executor::Off, [](cli::Settings& settings) { settings.admin_password = "another"; });
    CHECK(eventually([&] { return server.send("GET", "runtime/tasks").status == 401; }));
}

TEST_CASE("A page of another origin cannot change anything unless it is allowed", "[api]") {
    TestServer server(Executor::Off,
                      [](cli::Settings& settings) { settings.allowed_origins = {"https://ui.example.com"}; });
    const auto status = [&](const std::string& origin) {
        return server.send("POST", "runtime/tasks", "{}", {{"Origin", origin}}).status;
    };
    CHECK(status("https://evil.example.com") == 403);
    CHECK(status("null") == 403);
    CHECK(status("https://ui.example.com") == 201);
    CHECK(status(server.address()) == 201);
}

TEST_CASE("A bad model gets every problem with its line, and nothing is stored", "[api]") {
    TestServer server;
    const Reply reply = server.upload(
        "bad.bpmn", models::model_of("\n<serviceTask id='empty'/>\n" + models::flow_of("empty", "nowhere")));
    CHECK(reply.status == 400);
    CHECK_THAT(reply.text, has_text("line 2") && has_text("empty") && has_text("line 3") && has_text("nowhere"));
    CHECK(server.rows("repository/deployments").empty());
}

TEST_CASE("A host that a variable names needs the operator's consent", "[api]") {
    MockService service;
    const std::string model = line({http_task("call", "${url}")});
    TestServer strict;
    strict.deploy(model);
    CHECK_THROWS(strict.start({{"url", service.url()}}));
    CHECK(service.requests().empty());

    TestServer open(Executor::Off, [](cli::Settings& settings) { settings.allowed_hosts = {"127.0.0.1"}; });
    open.deploy(model);
    CHECK(open.has_ended(open.start({{"url", service.url()}})));
}

TEST_CASE("Users' text stays text in expressions, headers and filters", "[api]") {
    MockService service;
    TestServer server;
    server.deploy(line({node("userTask", "a", "name='${text}'"),
                        http_task("call", service.url(), "", field("requestHeaders", "X-Note: ${text}"))}));
    const std::string text = "${1 + 1}'; drop table act_ru_task; --\nX-Admin: yes";
    const std::string instance = server.start({{"text", text}});
    CHECK(server.post("query/tasks", {{"name", text}})["total"] == 1);
    CHECK_THROWS_WITH(server.complete(instance, "a"), has_text("line break"));
    CHECK(service.requests().empty());
}

TEST_CASE("Acting on behalf of someone is recorded under their name", "[api]") {
    TestServer server;
    server.deploy(line({"a"}));
    const Reply reply = server.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}},
                                    {{"Sluice-On-Behalf-Of", "clerk"}});
    CHECK(reply.json()["startUserId"] == "clerk");
}

}  // namespace
}  // namespace sluice::testing
