#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

const std::string declarations =
    "<error id='late' errorCode='LATE'/><error id='lost' errorCode='LOST'/>"
    "<escalation id='urgent' escalationCode='URGENT'/><message id='paid' name='paid'/><signal id='stop' name='stop'/>";
const std::string message = "<messageEventDefinition messageRef='paid'/>";
const std::string stop_signal = "<signalEventDefinition signalRef='stop'/>";
const std::string escalation = "<escalationEventDefinition escalationRef='urgent'/>";

std::string error(const std::string& id) { return "<errorEventDefinition errorRef='" + id + "'/>"; }

/// The task `first`, and then an end event with that definition.
std::string ending_in(const std::string& first, const std::string& definition) {
    return sequence(
               {node("startEvent", first + "start"), first.c_str(), node("endEvent", first + "end", "", definition)})
        .xml;
}

void send_message(Client& server, const std::string& instance) {
    const Json waiting = server.rows("runtime/event-subscriptions?eventName=paid&processInstanceId=" + instance);
    server.put("runtime/executions/" + waiting.at(0)["executionId"].get<std::string>(),
               {{"action", "messageEventReceived"}, {"messageName", "paid"}});
}

TEST_CASE("An error passes events with another code and is caught in the calling process", "[events]") {
    TestServer server;
    server.deploy(line({node("callActivity", "call", "calledElement='child'")}) +
                      boundary("call", error("lost"), "wrong") + boundary("call", error("late"), "right"),
                  declarations + node("process", "child", "", ending_in("work", error("late"))).xml);
    const std::string instance = server.start();
    server.complete(instance, "work");
    CHECK(server.open_tasks(instance) == "right");
    CHECK(server.rows("runtime/process-instances").size() == 1);
}

TEST_CASE("An error that nothing catches fails the call and changes nothing", "[events]") {
    TestServer server;
    server.deploy(ending_in("work", error("late")), declarations);
    const std::string instance = server.start();
    CHECK_THROWS_WITH(server.complete(instance, "work"), has_text("LATE"));
    CHECK(server.open_tasks(instance) == "work");
}

TEST_CASE("A failure that is mapped to an error takes the error's path", "[events]") {
    TestServer server;
    server.deploy(line({service("work", "${missing}", "", extensions("<flowable:mapException errorCode='LATE'/>"))}) +
                      handler(error("late"), "repair"),
                  declarations);
    CHECK(server.open_tasks(server.start()) == "repair");
}

TEST_CASE("An error that starts an event sub-process stops the other branches at once", "[events]") {
    TestServer server;
    server.deploy(ending_in("work", error("late")) + service("beside", trail("b")).xml +
                      models::flow_of("work", "beside") + handler(error("late"), "repair"),
                  declarations);
    const std::string instance = server.start({{"trail", "-"}});
    server.complete(instance, "work");
    CHECK(server.open_tasks(instance) == "repair");
    CHECK(server.variables(instance)["trail"] == "-");
}

TEST_CASE("An asynchronous inclusive gateway waits for its jobs in other rounds", "[events]") {
    TestServer server;
    server.deploy(line({sub_process("sub", {node("inclusiveGateway", "gate", async), "work"}, times(2))}));
    const std::string instance = server.start();
    server.post("management/jobs/" + server.jobs(instance).at(0)["id"].get<std::string>(), {{"action", "execute"}});
    CHECK(server.open_tasks(instance).empty());
    server.run_jobs();
    CHECK(server.open_tasks(instance) == "work work");
}

TEST_CASE("An escalation starts a path beside the work that raised it", "[events]") {
    TestServer server;
    server.deploy(line({sub_process("sub", {node("intermediateThrowEvent", "raise", "", escalation), "work"})}) +
                      boundary("sub", escalation, "inform", false),
                  declarations);
    CHECK(server.open_tasks(server.start()) == "inform work");
}

TEST_CASE("An event sub-process runs once for each message, or interrupts its scope", "[events]") {
    TestServer server;
    server.deploy(line({"work"}) + handler(message, "note", false) + handler(stop_signal, "tidy"), declarations);
    const std::string instance = server.start();
    send_message(server, instance);
    server.restart();
    send_message(server, instance);
    CHECK(server.open_tasks(instance) == "note note work");
    server.post("runtime/signals", {{"signalName", "stop"}});
    CHECK(server.open_tasks(instance) == "tidy");
    server.complete(instance, "tidy");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A rewind does not set a timer again whose event sub-process it leaves alone", "[events]") {
    TestServer server;
    server.deploy(line({"a", "b"}) + handler(timer("timeDuration", "PT1H"), "remind", false));
    const std::string instance = server.start();
    server.fire(instance, "remindstart");
    server.complete(instance, "a");
    server.post("/api/v1/instances/" + instance + "/rewind", {{"target", "a"}});
    CHECK(server.open_tasks(instance) == "a remind");
    CHECK(server.jobs(instance, "timer-jobs").empty());
}

TEST_CASE("The first event after an event-based gateway withdraws the others", "[events]") {
    TestServer server;
    server.deploy(sequence({node("startEvent", "s"), node("eventBasedGateway", "race"),
                            node("intermediateCatchEvent", "m", "", message), "ship"})
                          .xml +
                      sequence({node("intermediateCatchEvent", "t", "", timer("timeDuration", "P1D")), "chase"}).xml +
                      models::flow_of("race", "t"),
                  declarations);
    const std::string paid = server.start();
    send_message(server, paid);
    CHECK(server.open_tasks(paid) == "ship");
    CHECK(server.jobs(paid, "timer-jobs").empty());

    const std::string unpaid = server.start();
    server.fire(unpaid, "t");
    CHECK(server.open_tasks(unpaid) == "chase");
    CHECK(server.rows("runtime/event-subscriptions").empty());
}

TEST_CASE("A terminate end event ends its own scope and no more", "[events]") {
    TestServer server;
    const std::string inside = ending_in("decide", "<terminateEventDefinition/>") + "<userTask id='other'/>" +
                               models::flow_of("decidestart", "other");
    server.deploy(line({branches("parallel", {sequence({node("subProcess", "sub", "", inside), "after"}), "beside"})}));
    const std::string instance = server.start();
    CHECK(server.open_tasks(instance) == "beside decide other");
    server.complete(instance, "decide");
    CHECK(server.open_tasks(instance) == "after beside");
}

TEST_CASE("A called instance that is terminated gives its outputs before its other tasks are deleted", "[events]") {
    TestServer server;
    const std::string other =
        node("userTask", "other", "",
             extensions("<flowable:taskListener event='delete' expression=\"" + trail("d") + "\"/>"))
            .xml;
    server.deploy(
        line({node("callActivity", "call", "calledElement='child' flowable:inheritVariables='true'",
                   extensions("<flowable:out source='trail' target='trail'/>")),
              "after"}),
        node("process", "child", "",
             ending_in("decide", "<terminateEventDefinition/>") + other + models::flow_of("decidestart", "other"))
            .xml);
    const std::string instance = server.start({{"trail", "-"}});
    server.complete(instance, "decide");
    CHECK(server.open_tasks(instance) == "after");
    CHECK(server.variables(instance)["trail"] == "-");
}

TEST_CASE("A terminate end event runs the end listeners of the instances that it cuts short", "[events]") {
    TestServer server;
    const Part call = node("callActivity", "call", "calledElement='child' flowable:inheritVariables='true'");
    const std::string listener =
        extensions("<flowable:executionListener event='end' expression=\"" + trail("e") + "\"/>");
    server.deploy(
        ending_in("decide", "<terminateEventDefinition/>") + call.xml + models::flow_of("decidestart", "call"),
        node("process", "child", "", listener + line({"work"}, "child")).xml);
    const std::string instance = server.start({{"trail", "-"}});
    server.complete(instance, "decide");
    const Json child = server.rows("history/historic-process-instances?processDefinitionKey=child").at(0);
    CHECK(server.variables(child["id"])["trail"] == "-e");
    CHECK(child["endActivityId"] == "decideend");
}

TEST_CASE("A completion condition names its activity as the end of the instances that it called directly", "[events]") {
    TestServer server;
    const Part nested = sub_process("sub", {node("callActivity", "inner", "calledElement='grandchild'")});
    const Part choice = branches("exclusive", {"quick", nested}, {"${loopCounter == 0}", "${loopCounter == 1}"});
    server.deploy(line({node("callActivity", "call", "calledElement='child' flowable:inheritVariables='true'",
                             times(2, false, "${true}"))}),
                  process("child", {choice}) + process("grandchild", {"slow"}));
    server.complete(server.start(), "quick");
    const std::string past = "history/historic-process-instances?processDefinitionKey=";
    CHECK(column(server.rows(past + "child"), "endActivityId") == "call childend");
    CHECK(server.rows(past + "grandchild").at(0)["endActivityId"].is_null());
}

/// A step that leaves `mark` in the trail if it is compensated.
Part undoable(const std::string& id, const std::string& mark) {
    return node("task", id)
        .with(node("boundaryEvent", id + "event", "attachedToRef='" + id + "'", "<compensateEventDefinition/>").xml +
              service(id + "undo", trail(mark), "isForCompensation='true'").xml +
              fmt::format("<association id='{0}link' sourceRef='{0}event' targetRef='{0}undo'/>", id));
}

TEST_CASE("Compensation undoes completed steps, latest first, also after a restart", "[events]") {
    TestServer server;
    server.deploy(line({undoable("hotel", "h"), "first", undoable("flight", "f"), "second",
                        node("intermediateThrowEvent", "undo", "", "<compensateEventDefinition/>"), "third",
                        undoable("car", "c")}));
    const std::string instance = server.start({{"trail", ""}});
    server.complete(instance, "first");
    server.restart();
    server.complete(instance, "second");
    CHECK(server.variables(instance)["trail"] == "fh");
}

TEST_CASE("A cancelled transaction compensates its steps and leaves by its cancel event", "[events]") {
    TestServer server;
    const Part inside = sequence({node("startEvent", "begin"), undoable("hotel", "h"), "ask",
                                  node("endEvent", "abort", "", "<cancelEventDefinition/>")});
    server.deploy(line({node("transaction", "trip", "", inside.xml), "booked"}) +
                  boundary("trip", "<cancelEventDefinition/>", "apologise"));
    const std::string instance = server.start({{"trail", ""}});
    server.complete(instance, "ask");
    CHECK(server.open_tasks(instance) == "apologise");
    CHECK(server.variables(instance)["trail"] == "h");
}

TEST_CASE("Cancelling a transaction undoes a scope that had ended within it, and nothing before it", "[events]") {
    TestServer server;
    const Part inside = sequence({node("startEvent", "begin"), sub_process("stay", {undoable("hotel", "h")}),
                                  undoable("flight", "f"), node("endEvent", "abort", "", "<cancelEventDefinition/>")});
    server.deploy(line({undoable("visa", "v"), node("transaction", "trip", "", inside.xml)}) +
                  boundary("trip", "<cancelEventDefinition/>", "apologise"));
    CHECK(server.variables(server.start({{"trail", ""}}))["trail"] == "fh");
}

TEST_CASE("Once the main flow has ended, no scope of it is kept for compensation", "[events]") {
    TestServer server;
    server.deploy(line({sub_process("trip", {sub_process("stay", {undoable("hotel", "h")})}), "work"}) +
                      handler(message, "note", false),
                  declarations);
    const std::string instance = server.start();
    send_message(server, instance);
    CHECK(server.rows("runtime/event-subscriptions?activityId=hotel").size() == 1);
    server.complete(instance, "work");
    CHECK(server.rows("runtime/event-subscriptions?activityId=hotel").empty());
    server.complete(instance, "note");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A called instance ends in the same step as its last token", "[events]") {
    TestServer server;
    const auto listener = [](const std::string& event, const std::string& mark) {
        return extensions(
            fmt::format("<flowable:executionListener event='{}' expression=\"{}\"/>", event, trail(mark)));
    };
    const Part beside =
        sequence({node("boundaryEvent", "hear", "attachedToRef='call' cancelActivity='false'", stop_signal),
                  service("first", trail("1")), node("endEvent", "last", "", listener("start", "3"))});
    server.deploy(line({node("callActivity", "call", "calledElement='child'", listener("end", "2"))}) + beside.xml,
                  declarations + process("child", {"work", node("intermediateThrowEvent", "tell", "", stop_signal)}));
    const std::string instance = server.start({{"trail", ""}});
    server.complete(instance, "work");
    CHECK(server.variables(instance)["trail"] == "123");
}

TEST_CASE("A conditional event waits until it is evaluated and holds", "[events]") {
    TestServer server;
    server.deploy(
        line({node("intermediateCatchEvent", "wait", "",
                   "<conditionalEventDefinition><condition>${ready}</condition></conditionalEventDefinition>"),
              "go"}));
    const std::string instance = server.start({{"ready", false}});
    const std::string path = "runtime/process-instances/" + instance;
    server.post(path + "/evaluate-conditions");
    CHECK(server.open_tasks(instance).empty());
    server.put(path + "/variables", rest_variables({{"ready", true}}));
    server.post(path + "/evaluate-conditions");
    CHECK(server.open_tasks(instance) == "go");
}

TEST_CASE("A variable listener fires for its own variable only", "[events]") {
    TestServer server;
    server.deploy(
        line({"work"}) +
        boundary("work", extensions("<flowable:variableListenerEventDefinition variableName='price'/>"), "requote"));
    const std::string instance = server.start();
    server.put("runtime/process-instances/" + instance + "/variables", rest_variables({{"colour", "red"}}));
    CHECK(server.open_tasks(instance) == "work");
    server.put("runtime/process-instances/" + instance + "/variables", rest_variables({{"price", 5}}));
    CHECK(server.open_tasks(instance) == "requote");
}

TEST_CASE("A link event jumps to the catch event of the same name", "[events]") {
    TestServer server;
    const std::string link = "<linkEventDefinition name='page 2'/>";
    server.deploy(sequence({node("startEvent", "s"), node("intermediateThrowEvent", "out", "", link)}).xml +
                  sequence({node("intermediateCatchEvent", "in", "", link), "next"}).xml);
    CHECK(server.open_tasks(server.start()) == "next");
}

TEST_CASE("A thrown message reaches the instance with the same business key", "[events]") {
    TestServer server;
    server.deploy(line({node("intermediateThrowEvent", "tell", "", message)}),
                  declarations + process("order", {node("intermediateCatchEvent", "wait", "", message), "ship"}));
    const auto start = [&](const std::string& key, const std::string& business_key) {
        return server
            .post("runtime/process-instances", {{"processDefinitionKey", key}, {"businessKey", business_key}})["id"]
            .get<std::string>();
    };
    const std::string other = start("order", "A");
    const std::string meant = start("order", "B");
    start("p", "B");
    CHECK(server.open_tasks(other).empty());
    CHECK(server.open_tasks(meant) == "ship");
}

}  // namespace
}  // namespace sluice::testing
