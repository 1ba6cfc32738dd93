#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

/// Signs in as `ann`, whose password is `secret`.
api::Pairs ann() { return {{"Authorization", "Basic YW5uOnNlY3JldA=="}}; }

api::Pairs bearer(const Json& issued) { return {{"Authorization", "Bearer " + issued["token"].get<std::string>()}}; }

void add_ann(TestServer& server) {
    server.post("identity/users", {{"id", "ann"}, {"password", "secret"}});
    server.post("identity/groups", {{"id", "crew"}});
    server.post("identity/groups/crew/members", {{"userId", "ann"}});
}

std::string task_path(TestServer& server, const std::string& key) {
    return "runtime/tasks/" + server.rows("runtime/tasks?taskDefinitionKey=" + key).at(0)["id"].get<std::string>();
}

void start_three_tasks(TestServer& server) {
    server.deploy(line({branches(
        "parallel", {node("userTask", "mine", "flowable:assignee='ann'"),
                     node("userTask", "offered", "flowable:candidateGroups='crew'"),
                     node("userTask", "theirs", "flowable:assignee='bo' flowable:candidateGroups='crew'")})}));
    server.start();
}

std::string tasks_seen(TestServer& server, const api::Pairs& who, const std::string& list = "runtime/tasks") {
    return column(server.send("GET", list, "", who).json()["data"], "taskDefinitionKey");
}

TEST_CASE("A new user sees their own tasks and nothing else", "[identity]") {
    TestServer server;
    add_ann(server);
    start_three_tasks(server);

    CHECK(tasks_seen(server, ann()) == "mine offered");
    CHECK(tasks_seen(server, ann(), "history/historic-task-instances") == "mine offered");
    CHECK(tasks_seen(server, ann(), "runtime/tasks?assignee=bo").empty());
    CHECK(server.call("POST", "query/tasks", {{"candidateGroup", "crew"}, {"ignoreAssignee", true}}, ann())
              .json()["total"] == 1);
    CHECK(server.send("GET", task_path(server, "offered") + "/variables", "", ann()).status == 200);
    CHECK(server.send("GET", "identity/users/ann", "", ann()).status == 200);
    for (const std::string& path :
         Names{task_path(server, "theirs"), task_path(server, "theirs") + "/variables", "runtime/executions",
               "repository/deployments", "identity/users", "identity/users/admin", "management/jobs",
               "/external-job-api/jobs", "/api/v1/privileges", "/api/v1/tokens?userId=admin"}) {
        CAPTURE(path);
        CHECK(server.send("GET", path, "", ann()).status == 403);
    }
}

TEST_CASE("A candidate claims a task for nobody else, and completes it", "[identity]") {
    TestServer server;
    add_ann(server);
    start_three_tasks(server);
    const std::string task = task_path(server, "offered");
    const auto act = [&](const std::string& path, const Json& body) {
        return server.call("POST", path, body, ann()).status;
    };

    CHECK(act(task, {{"action", "claim"}, {"assignee", "bo"}}) == 403);
    CHECK(server.call("PUT", task, {{"assignee", "bo"}}, ann()).status == 403);
    CHECK(act(task_path(server, "theirs"), {{"action", "complete"}}) == 403);
    CHECK(act(task, {{"action", "claim"}, {"assignee", "ann"}}) == 200);
    CHECK(act(task, {{"action", "complete"}}) == 200);
    CHECK(tasks_seen(server, ann()) == "mine");
}

TEST_CASE("A group's privilege holds for its members only while they belong", "[identity]") {
    TestServer server;
    add_ann(server);
    const auto status = [&](const std::string& path) { return server.send("GET", path, "", ann()).status; };
    REQUIRE(server.send("PUT", "/api/v1/privileges/operator/groups/crew").status == 204);
    CHECK(status("runtime/executions") == 200);
    CHECK(status("management/tables") == 403);
    CHECK(server.call("PUT", "identity/users/admin", {{"password", "mine now"}}, ann()).status == 403);
    CHECK(server.send("PUT", "/api/v1/privileges/administrator/users/ann", "", ann()).status == 403);

    server.send("DELETE", "identity/groups/crew/members/ann");
    CHECK(status("runtime/executions") == 403);
}

TEST_CASE("Acting for someone needs the privilege, and gives only their tasks", "[identity]") {
    TestServer server;
    add_ann(server);
    start_three_tasks(server);
    api::Pairs for_bo = ann();
    for_bo.emplace_back("Sluice-On-Behalf-Of", "bo");
    CHECK(server.send("GET", "runtime/tasks", "", for_bo).status == 403);

    server.send("PUT", "/api/v1/privileges/on-behalf/users/ann");
    CHECK(tasks_seen(server, for_bo) == "theirs");
    for_bo.back().second = "admin";
    CHECK(server.send("GET", "runtime/executions", "", for_bo).status == 403);
    CHECK(server.send("POST", "/api/v1/tokens", "", for_bo).json()["userId"] == "ann");
}

TEST_CASE("A user made again after deletion inherits nothing", "[identity]") {
    TestServer server;
    add_ann(server);
    server.send("PUT", "/api/v1/privileges/administrator/users/ann");
    const Json issued = server.post("/api/v1/tokens", {{"userId", "ann"}});
    REQUIRE(server.send("DELETE", "identity/users/ann", "", ann()).status == 204);
    CHECK(server.send("GET", "/api/v1/me", "", ann()).status == 401);

    server.post("identity/users", {{"id", "ann"}, {"password", "secret"}});
    CHECK(server.send("GET", "/api/v1/me", "", ann()).text ==
          R"({"id":"ann","groups":[],"privileges":[],"mayIssueTokens":true,"mayChangePassword":true})");
    CHECK(server.send("GET", "/api/v1/me", "", bearer(issued)).status == 401);
    CHECK(server.send("DELETE", "identity/users/admin").status == 409);
}

TEST_CASE("A user with no password is not signed in by the administrator's", "[identity]") {
    TestServer server;
    server.post("identity/users", {{"id", "ann"}});
    // ann:test-password, and ann with an empty one.
    for (const char* credentials : {"Basic YW5uOnRlc3QtcGFzc3dvcmQ=", "Basic YW5uOg=="}) {
        CHECK(server.send("GET", "/api/v1/me", "", {{"Authorization", credentials}}).status == 401);
    }
}

TEST_CASE("A token works until it expires or is revoked, and issues no other", "[identity]") {
    TestServer server;
    add_ann(server);
    const Json lasting = server.call("POST", "/api/v1/tokens", {{"name", "report"}}, ann()).json();
    const Json brief = server.post("/api/v1/tokens", {{"userId", "ann"}, {"expiresAt", "2090-01-01T00:00:00Z"}});
    const auto status = [&](const Json& token) {
        return server.send("GET", "runtime/tasks", "", bearer(token)).status;
    };
    CHECK(status(brief) == 200);
    CHECK(server.send("POST", "/api/v1/tokens", "", bearer(brief)).status == 403);
    CHECK(server.get("/api/v1/tokens?userId=ann")["tokens"].size() == 2);
    CHECK_THAT(server.database->select("select t::text from act_id_token t"), !has_text(lasting["token"]));

    server.clock->advance(std::chrono::hours(24 * 365 * 80));
    CHECK(status(brief) == 401);
    CHECK(status(lasting) == 200);
    TestServer other(server, Executor::Off);
    REQUIRE(other.send("DELETE", "/api/v1/tokens/" + lasting["id"].get<std::string>(), "", ann()).status == 204);
    CHECK(eventually([&] { return status(lasting) == 401; }));
}

TEST_CASE("Only an allowed origin passes a preflight and may read answers", "[identity]") {
    const std::string allowed = "https://ui.example.com";
    TestServer server(Executor::Off, [&](cli::Settings& settings) { settings.allowed_origins = {allowed}; });
    const auto preflight = [&](const std::string& origin) {
        return server.send("OPTIONS", "runtime/tasks", "",
                           {{"Authorization", ""},
                            {"Origin", origin},
                            {"Access-Control-Request-Method", "POST"},
                            {"Access-Control-Request-Headers", "authorization"}});
    };
    const auto shared_with = [&](const std::string& origin) {
        return server.send("GET", "runtime/tasks/none", "", {{"Origin", origin}}).header("Access-Control-Allow-Origin");
    };
    CHECK(preflight(allowed).status == 204);
    CHECK(preflight(allowed).header("Access-Control-Allow-Headers") == "authorization");
    CHECK(preflight("https://other.example.com").status == 403);
    CHECK(shared_with(allowed) == allowed);
    CHECK(shared_with("https://other.example.com").empty());
}

TEST_CASE("Every table can be read, and none shows a secret", "[identity]") {
    TestServer server;
    server.post("/api/v1/tokens");
    server.database->run(
        "insert into act_ge_bytearray (id_, name_, bytes_) values ('a', 'payload', 'token'),"
        " ('b', 'variable', 'value')");
    const auto data = [&](const std::string& table) { return server.get("management/tables/" + table + "/data"); };
    for (const Json& table : server.get("management/tables")) CHECK(data(table["name"])["total"] == table["count"]);
    CHECK_FALSE(data("ACT_ID_USER")["data"].at(0).contains("pwd_"));
    CHECK_FALSE(data("ACT_ID_TOKEN")["data"].at(0).contains("token_value_"));
    const Json blobs = server.get("management/tables/ACT_GE_BYTEARRAY/data?orderAscendingColumn=ID_")["data"];
    CHECK_FALSE(blobs.at(0).contains("bytes_"));
    CHECK(blobs.at(1)["bytes_"] == "dmFsdWU=");
    CHECK(server.send("GET", "management/tables/async_task_record/data").status == 404);
    CHECK(server.send("GET", "management/tables/ACT_ID_USER/data?orderAscendingColumn=pwd_%20desc").status == 400);
}

}  // namespace
}  // namespace sluice::testing
