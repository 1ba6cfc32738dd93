#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

TEST_CASE("An exclusive gateway takes the first true flow, and a call that finds none changes nothing", "[flow]") {
    TestServer server;
    server.deploy(line({"ask", branches("exclusive", {"small", "any"}, {"${n lt 10}", "${n lt 100}"})}));
    const std::string instance = server.start();

    CHECK_THROWS_WITH(server.complete(instance, "ask", {{"n", 500}}), has_text("No outgoing sequence flow"));
    CHECK(server.open_tasks(instance) == "ask");
    CHECK(server.variables(instance).empty());

    server.complete(instance, "ask", {{"n", 5}});
    CHECK(server.open_tasks(instance) == "small");
}

TEST_CASE("A parallel join waits for every branch, also across a restart", "[flow]") {
    TestServer server;
    server.deploy(line({branches("parallel", {"a", "b"}), "c"}));
    const std::string instance = server.start();
    server.complete(instance, "a");
    server.restart();
    CHECK(server.open_tasks(instance) == "b");
    server.complete(instance, "b c");
    CHECK(server.has_ended(instance));
    CHECK(server.database->select("select count(*) from act_ru_execution union all select count(*) from sluice_root") ==
          "0 0");
}

TEST_CASE("An inclusive join waits only for the branches that were taken", "[flow]") {
    TestServer server;
    server.deploy(line({branches("inclusive", {"a", "b", "c"}, {"${true}", "${false}", "${true}"}), "d"}));
    const std::string instance = server.start();
    server.complete(instance, "a");
    CHECK(server.open_tasks(instance) == "c");
    server.complete(instance, "c");
    CHECK(server.open_tasks(instance) == "d");
}

TEST_CASE("Branches advance side by side, and listeners run around the work", "[flow]") {
    TestServer server;
    const std::string listeners =
        extensions("<flowable:executionListener event='start' expression=\"" + trail("(") + "\"/>" +
                   "<flowable:executionListener event='end' expression=\"" + trail(")") + "\"/>");
    server.deploy(line({branches("parallel", {sequence({service("a1", trail("a")), service("a2", trail("A"))}),
                                              sequence({service("b1", trail("b")), service("b2", trail("B"))})}),
                        service("last", trail("x"), "", listeners)}));
    CHECK(server.variables(server.start({{"trail", ""}}))["trail"] == "abAB(x)");
}

TEST_CASE("A multi-instance task runs once for each element until its condition holds", "[flow]") {
    TestServer server;
    server.deploy(
        line({node("userTask", "sign", "flowable:assignee='${who}'",
                   "<multiInstanceLoopCharacteristics flowable:collection='people' flowable:elementVariable='who'>"
                   "<completionCondition>${nrOfCompletedInstances == 2}</completionCondition>"
                   "</multiInstanceLoopCharacteristics>"),
              "file"}));
    const std::string instance = server.start({{"people", {"x", "y", "z"}}});
    CHECK(column(server.rows("runtime/tasks"), "assignee") == "x y z");
    server.complete(instance, "sign sign");
    CHECK(server.open_tasks(instance) == "file");
    CHECK(column(server.rows("history/historic-task-instances?taskDefinitionKey=sign"), "deleteReason") ==
          "MI_END null null");
}

TEST_CASE("A called process gets its inputs and gives back its outputs", "[flow]") {
    TestServer server;
    server.deploy(line({node("callActivity", "call", "calledElement='child'",
                             extensions("<flowable:in sourceExpression='${n + 1}' target='m'/><flowable:out "
                                        "source='twice' target='answer'/>"))}),
                  process("child", {"look", service("double", "${m * 2}", "flowable:resultVariable='twice'")}));
    const std::string instance = server.start({{"n", 20}});
    server.restart();
    server.complete(instance, "look");
    CHECK(server.variables(instance) == Json{{"answer", 42}, {"n", 20}});
    CHECK(server.has_ended(instance));
}

TEST_CASE("A skip expression counts only once skipping is switched on", "[flow]") {
    TestServer server;
    server.deploy(line({node("userTask", "a", "flowable:skipExpression='${true}'"), "b"}));
    CHECK(server.open_tasks(server.start()) == "a");
    CHECK(server.open_tasks(server.start({{"_FLOWABLE_SKIP_EXPRESSION_ENABLED", true}})) == "b");
}

TEST_CASE("A loop that never waits and a process that calls itself are stopped with the cause", "[flow]") {
    TestServer server;
    server.deploy(node("startEvent", "s").xml + node("task", "t").xml + models::path_of({"s", "t", "t"}));
    CHECK_THROWS_WITH(server.start(), has_text("without waiting"));
    server.deploy(line({node("callActivity", "again", "calledElement='p'")}));
    CHECK_THROWS_WITH(server.start(), has_text("nested more than"));
    CHECK(server.rows("history/historic-process-instances").empty());
}

TEST_CASE("A called instance gets no initiator variable", "[flow]") {
    TestServer server;
    const Part called = sequence({node("startEvent", "begin", "flowable:initiator='who'"), "inside"});
    server.deploy(line({node("callActivity", "call", "calledElement='q'")}), node("process", "q", "", called.xml).xml);
    CHECK(server.open_tasks(server.start()) == "inside");
    CHECK(server.rows("history/historic-variable-instances").empty());
}

TEST_CASE("What Sluice cannot run fails its step by name", "[flow]") {
    TestServer server;
    server.deploy(line({node("serviceTask", "pay", "flowable:type='camel'")}));
    CHECK_THROWS_WITH(server.start(), has_text("camel"));
}

TEST_CASE("A signal reaches every waiting instance, and a message only the one that it is sent to", "[flow]") {
    TestServer server;
    server.deploy(
        line({node("intermediateCatchEvent", "bell", "", "<signalEventDefinition signalRef='s'/>"),
              node("intermediateCatchEvent", "letter", "", "<messageEventDefinition messageRef='m'/>"), "done"}),
        "<signal id='s' name='ring'/><message id='m' name='post'/>");
    const std::string first = server.start();
    const std::string second = server.start();
    server.post("runtime/signals", {{"signalName", "ring"}});

    const Json waiting = server.rows("runtime/executions?messageEventSubscriptionName=post");
    REQUIRE(waiting.size() == 2);
    server.put("runtime/executions/" + waiting[0]["id"].get<std::string>(),
               {{"action", "messageEventReceived"}, {"messageName", "post"}});
    CHECK(server.open_tasks(first) == "done");
    CHECK(server.open_tasks(second).empty());
}

}  // namespace
}  // namespace sluice::testing
