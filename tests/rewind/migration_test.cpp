#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

Reply migrate(Client& server, const std::string& instance, const std::string& target, const char* mappings = "[]") {
    return server.call("POST", "runtime/process-instances/" + instance + "/migrate",
                       {{"toProcessDefinitionId", target}, {"activityMappings", parse_json(mappings)}});
}

int rewind(Client& server, const std::string& instance, const std::string& target) {
    return server.call("POST", "/api/v1/instances/" + instance + "/rewind", {{"target", target}}).status;
}

Json tasks_of(Client& server, const std::string& instance) {
    return server.rows("runtime/tasks?processInstanceId=" + instance);
}

TEST_CASE("A task keeps its id and its deadline when a migration puts it into a sub-process", "[migration]") {
    TestServer server;
    const std::string deadline = boundary("b", timer("timeDuration", "P1D"), "late");
    server.deploy(line({"a", "b"}) + deadline);
    const std::string instance = server.start();
    server.complete(instance, "a");
    const std::string task = column(tasks_of(server, instance), "id");
    const std::string job = column(server.jobs(instance, "timer-jobs"), "id");

    const std::string target = server.deploy(line({"a", sub_process("sub", {Part("b").with(deadline), "c"}), "d"}));
    REQUIRE(migrate(server, instance, target).status == 200);
    server.restart();
    CHECK(column(tasks_of(server, instance), "id") == task);
    CHECK(column(server.jobs(instance, "timer-jobs"), "id") == job);
    CHECK(server.database->select("select distinct proc_def_id_ from act_hi_actinst") == target);
    server.complete(instance, "b c d");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A token leaves a sub-process that the new model lacks, and gets its new boundary events", "[migration]") {
    TestServer server;
    server.deploy(line({sub_process("sub", {"a"})}));
    const std::string instance = server.start();
    REQUIRE(migrate(server, instance, server.deploy(line({"a"}) + boundary("a", timer("timeDuration", "P1D"), "late")))
                .status == 200);
    server.fire(instance, "lateevent");
    server.complete(instance, "late");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A migration is refused if a token has nowhere to go, or a join would wait for ever", "[migration]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string instance = server.start();
    const std::string target =
        server.deploy(line({branches("parallel", {"x", "y"})}) + boundary("x", timer("timeDuration", "P1D"), "late"));

    const Reply unmapped = migrate(server, instance, target);
    CHECK(unmapped.status == 400);
    CHECK(unmapped.text.find("'a'") != std::string::npos);
    CHECK(migrate(server, instance, target, R"([{"fromActivityId": "a", "toActivityId": "x"}])").status == 409);
    CHECK(server.open_tasks(instance) == "a");
    REQUIRE(migrate(server, instance, target, R"([{"fromActivityId": "a", "toActivityIds": ["x", "y"]}])").status ==
            200);
    server.complete(instance, "x y");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A many-to-one mapping merges tokens, also one that waits at a join", "[migration]") {
    TestServer server;
    server.deploy(line({branches("parallel", {"x", "y"})}));
    const std::string instance = server.start();
    server.complete(instance, "x");
    REQUIRE(migrate(server, instance, server.deploy(line({"z"})),
                    R"([{"fromActivityIds": ["join", "y"], "toActivityId": "z", "newAssignee": "anna"}])")
                .status == 200);
    CHECK(column(tasks_of(server, instance), "assignee") == "anna");
    server.complete(instance, "z");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A multi-instance activity keeps its finished rounds through a migration", "[migration]") {
    TestServer server;
    server.deploy(line({sub_process("sub", {"a"}, times(3))}));
    const std::string instance = server.start();
    server.complete(instance, "a");
    REQUIRE(migrate(server, instance, server.deploy(line({sub_process("sub", {"a", "b"}, times(3)), "c"}))).status ==
            200);
    server.complete(instance, "a a b b c");
    CHECK(server.has_ended(instance));
}

TEST_CASE("After a migration, a rewind goes only to steps that fit the new model", "[migration]") {
    TestServer server;
    server.deploy(line({"a", sub_process("sub", {"b"}), "c", "d"}));
    const std::string instance = server.start();
    server.complete(instance, "a b c");
    REQUIRE(migrate(server, instance, server.deploy(line({"a", "b", branches("parallel", {"c", "e"}), "d"}))).status ==
            200);
    CHECK(rewind(server, instance, "b") == 409);
    CHECK(rewind(server, instance, "c") == 409);
    REQUIRE(rewind(server, instance, "a") == 200);
    server.complete(instance, "a b c e d");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A batch migrates the instances that it can, and keeps the cause for the others", "[migration]") {
    TestServer server(Executor::On);
    const std::string source = server.deploy(line({"a", "b", "c"}));
    const std::string fits = server.start();
    server.complete(server.start(), "a");
    server.complete(server.start(), "a b");
    const std::string target = server.deploy(line({"a", branches("parallel", {"c", "d"})}));
    server.post("repository/process-definitions/" + source + "/batch-migrate", {{"toProcessDefinitionId", target}});

    const std::string batch = "management/batches/" + column(server.rows("management/batches"), "id");
    REQUIRE(eventually([&] {
        server.clock->advance(std::chrono::seconds(1));
        return server.get(batch).at("status") == "completed";
    }));
    CHECK(column(server.get(batch + "/batch-parts"), "status") == "fail fail success");
    CHECK(server.database->select("select count(*) from sluice_batch_part where failure_ ~ 'mapping|join'") == "2");
    CHECK(column(server.rows("runtime/process-instances?processDefinitionId=" + target), "id") == fits);
}

TEST_CASE("The flow waits for a task that was injected beside another, in that instance alone", "[migration]") {
    TestServer server;
    server.deploy(line({"a", "b"}));
    const std::string instance = server.start();
    for (const char* id : {"x", "y"}) {
        server.post("runtime/process-instances/" + instance + "/inject",
                    {{"injectionType", "task"}, {"id", id}, {"taskId", tasks_of(server, instance).at(0).at("id")}});
    }
    server.restart();
    server.complete(instance, "a y");
    CHECK(server.open_tasks(instance) == "x");
    server.complete(instance, "x");
    CHECK(server.open_tasks(instance) == "b");
    REQUIRE(rewind(server, instance, "x") == 200);
    server.complete(instance, "x b");
    CHECK(server.has_ended(instance));
    CHECK(server.open_tasks(server.start()) == "a");
}

}  // namespace
}  // namespace sluice::testing
