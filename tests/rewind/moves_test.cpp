#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

Reply rewind(Client& server, const std::string& instance, const std::string& target) {
    return server.call("POST", "/api/v1/instances/" + instance + "/rewind", {{"target", target}});
}

TEST_CASE("After a return to before a fork, the join waits for both branches again", "[rewind]") {
    TestServer server;
    server.deploy(line({"a", branches("parallel", {"b", "c"}), "d"}));
    const std::string instance = server.start();
    server.complete(instance, "a b");
    REQUIRE(server.move(instance, {"c"}, {"a"}).status == 200);
    server.complete(instance, "a b");
    CHECK(server.open_tasks(instance) == "c");
    server.complete(instance, "c d");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A finished sub-process is reopened with its variables, and its finished branch counts again", "[rewind]") {
    TestServer server;
    const Part inner =
        branches("parallel", {sequence({"b", service("read", "${local}", "flowable:resultVariable='seen'")}), "c"});
    server.deploy(line({sub_process("sub", {service("set", "${execution.setVariable('local', 'kept')}"), inner},
                                    "<dataObject id='o' name='local'/>"),
                        "d"}));
    const std::string instance = server.start();
    server.complete(instance, "b c");
    for (const char* target : {"c", "b"}) {
        REQUIRE(rewind(server, instance, target).status == 200);
        CHECK(server.open_tasks(instance) == target);
        server.complete(instance, target);
    }
    CHECK(server.variables(instance) == Json{{"seen", "kept"}});
    CHECK(server.open_tasks(instance) == "d");
}

TEST_CASE("A rewind reaches into a called process that has ended", "[rewind]") {
    TestServer server;
    server.deploy(line({node("callActivity", "call", "calledElement='child'",
                             extensions("<flowable:out source='x' target='y'/>")),
                        "after"}),
                  process("child", {"first", "second"}));
    const std::string instance = server.start();
    server.complete(instance, "first", {{"x", 1}});
    server.complete(instance, "second");
    CHECK(column(server.get("/api/v1/instances/" + instance + "/rewind-targets")["targets"], "id") ==
          "after call first second");

    REQUIRE(rewind(server, instance, "second").status == 200);
    CHECK(server.open_tasks(instance) == "second");
    server.complete(instance, "second after");
    CHECK(server.variables(instance) == Json{{"y", 1}});
}

TEST_CASE("A rewind into a sub-process that a timer cut short brings back its other branch", "[rewind]") {
    TestServer server;
    server.deploy(line({sub_process("sub", {branches("parallel", {sequence({"a1", "a2"}), "b"})}), "done"}) +
                  boundary("sub", timer("timeDuration", "PT1H"), "late"));
    const std::string instance = server.start();
    server.complete(instance, "a1");
    server.fire(instance, "lateevent");
    REQUIRE(rewind(server, instance, "a1").status == 200);
    CHECK(server.open_tasks(instance) == "a1 b");
    CHECK(server.jobs(instance, "timer-jobs").size() == 1);
    server.complete(instance, "a1 a2 b done");
    CHECK(server.has_ended(instance));
}

TEST_CASE("In a loop, a rewind goes back to the latest pass", "[rewind]") {
    TestServer server;
    const Part again =
        node("exclusiveGateway", "again", "default='again-done'").with(models::flow_of("again", "a", "${more}"));
    server.deploy(line({"a", branches("parallel", {"b", "c"}), again, "done"}));
    const std::string instance = server.start({{"more", true}});
    server.complete(instance, "a b c a b");
    REQUIRE(server.move(instance, {}, {"b"}).status == 200);
    CHECK(server.open_tasks(instance) == "b c");
    server.complete(instance, "b c", {{"more", false}});
    CHECK(server.open_tasks(instance) == "done");
}

TEST_CASE("A move after which the instance could not end is refused, and changes nothing", "[rewind]") {
    TestServer server;
    server.deploy(line({"first", branches("parallel", {sequence({"a1", "a2"}), "b"}), "last"}));
    const std::string instance = server.start();
    CHECK(server.move(instance, {"first"}, {"a1"}).status == 409);
    CHECK(server.move(instance, {"first"}, {}).status == 409);
    server.complete(instance, "first");
    CHECK(server.move(instance, {"a1"}, {"last"}).status == 409);
    CHECK(server.move(instance, {"a2"}, {"first"}).status == 409);
    CHECK(server.move(instance, {"a1"}, {"nowhere"}).status == 400);
    CHECK(rewind(server, instance, "last").status == 409);
    server.complete(instance, "a1");
    CHECK(server.move(instance, {"b"}, {"a1"}).status == 409);
    CHECK(server.open_tasks(instance) == "a2 b");
}

TEST_CASE("Branches that a forward move merged come apart again on a rewind into one of them", "[rewind]") {
    TestServer server;
    server.deploy(line({branches("parallel", {sequence({"a1", "a2"}), "b"}), "last"}));
    const std::string instance = server.start();
    server.complete(instance, "a1");
    REQUIRE(server.move(instance, {"a2", "b"}, {"last"}).status == 200);
    REQUIRE(rewind(server, instance, "a1").status == 200);
    CHECK(server.open_tasks(instance) == "a1 b");
    server.complete(instance, "a1 a2 b last");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A suspended instance can be rewound, and nothing runs until it is activated", "[rewind]") {
    TestServer server;
    server.deploy(line({service("count", "${n + 1}", "flowable:resultVariable='n'"), "a"}));
    const std::string instance = server.start({{"n", 0}});
    server.set_suspended(instance, true);
    REQUIRE(rewind(server, instance, "count").status == 200);
    server.run_jobs();
    CHECK(server.variables(instance)["n"] == 1);
    server.set_suspended(instance, false);
    server.run_jobs();
    CHECK(server.variables(instance)["n"] == 2);
    CHECK(server.open_tasks(instance) == "a");
}

TEST_CASE("A move into one branch of a fork is refused although a timeout could end it", "[rewind]") {
    TestServer server;
    server.deploy(line({"a", branches("parallel", {"b", "c"})}) + boundary("b", timer("timeDuration", "PT1H"), "late"));
    const std::string instance = server.start();
    CHECK(server.move(instance, {"a"}, {"b"}).status == 409);
    CHECK(server.open_tasks(instance) == "a");
}

TEST_CASE("A move to an asynchronous multi-instance task makes one job, which makes the rounds", "[rewind]") {
    TestServer server;
    server.deploy(line({"a", node("userTask", "each", async, times(2)), "z"}));
    const std::string instance = server.start();
    for (const char* from : {"a", "each", "z"}) {
        REQUIRE(server.move(instance, {from}, {"each"}).status == 200);
        CHECK(server.jobs(instance).size() == 1);
        server.restart();
        server.run_jobs();
        CHECK(server.open_tasks(instance) == "each each");
        if (from == std::string("each")) server.complete(instance, "each each");
    }
    server.complete(instance, "each each z");
    CHECK(server.has_ended(instance));
}

}  // namespace
}  // namespace sluice::testing
