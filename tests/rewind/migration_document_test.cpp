#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

/// `members` are those of the migration document, other than the target.
Reply migrate(Client& server, const std::string& instance, const std::string& target, const std::string& members = "") {
    Json document = parse_json("{" + members + "}");
    document["toProcessDefinitionId"] = target;
    return server.call("POST", "runtime/process-instances/" + instance + "/migrate", document);
}

std::string mappings(const std::string& list) { return R"("activityMappings": [)" + list + "]"; }

Part call(const std::string& id = "call") {
    return node("callActivity", id, "calledElement='child'",
                extensions("<flowable:in source='n' target='m'/><flowable:out source='m' target='result'/>"));
}

const std::string daily = timer("timeDuration", "P1D");

/// A user task that leaves its id in the trail if it is compensated.
Part undoable(const std::string& id) {
    return Part(id.c_str())
        .with(node("boundaryEvent", id + "event", "attachedToRef='" + id + "'", "<compensateEventDefinition/>").xml +
              service(id + "undo", trail(id), "isForCompensation='true'").xml +
              fmt::format("<association id='{0}link' sourceRef='{0}event' targetRef='{0}undo'/>", id));
}

const Part undo = node("intermediateThrowEvent", "undo", "", "<compensateEventDefinition/>");

TEST_CASE("Upgrade scripts run before a migration, and after it but before any step", "[migration]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string instance = server.start({{"trail", ""}});
    const std::string target = server.deploy(line({service("step", trail("s")), "b"}));
    const std::string to_step = mappings(R"({"fromActivityId": "a", "toActivityId": "step"})");

    CHECK(migrate(server, instance, target, to_step + R"(, "postUpgradeScript": {"script": "absent"})").status == 500);
    CHECK(migrate(server, instance, target, to_step + R"(, "preUpgradeScript": {"script": "1", "language": "ruby"})")
              .status == 400);
    CHECK(server.open_tasks(instance) == "a");

    REQUIRE(migrate(server, instance, target, to_step + R"~(, "processInstanceVariables": {"n": 1},
        "preUpgradeScript": {"language": "juel", "script": "${execution.setVariable('early', var:exists(n))}"},
        "postUpgradeScript": {"script": "execution.setVariable('trail', trail + n + execution.processDefinitionId)"})~")
                .status == 200);
    CHECK(server.variables(instance)["early"] == false);
    CHECK(server.variables(instance)["trail"] == "1" + target + "s");
}

TEST_CASE("Through a migration an event sub-process keeps its timer, and a new one waits if enabled", "[migration]") {
    TestServer server;
    const std::string old = line({"a"}) + handler(daily, "old");
    server.deploy(old);
    const std::string instance = server.start();
    const std::string job = column(server.jobs(instance, "timer-jobs"), "id");
    const std::string target = server.deploy(old + handler(daily, "on", false) + handler(daily, "off"));

    REQUIRE(migrate(server, instance, target).status == 200);
    CHECK(column(server.jobs(instance, "timer-jobs"), "id") == job);
    CHECK(migrate(server, instance, target, R"("enableActivityMappings": [{"activityId": "a"}])").status == 400);
    REQUIRE(migrate(server, instance, target, R"("enableActivityMappings": [{"activityId": "onstart"}])").status ==
            200);
    CHECK(column(server.jobs(instance, "timer-jobs"), "elementId") == "oldstart onstart");
    server.restart();
    server.fire(instance, "onstart");
    server.complete(instance, "on a");
    CHECK(server.has_ended(instance));
}

TEST_CASE("An event sub-process that is running goes on after a migration", "[migration]") {
    const bool interrupting = GENERATE(true, false);
    TestServer server;
    server.deploy(line({"a"}) + handler(daily, "late", interrupting));
    const std::string instance = server.start();
    server.fire(instance, "latestart");
    REQUIRE(migrate(server, instance, server.deploy(line({"a", "b"}) + handler(daily, "late", interrupting))).status ==
            200);
    CHECK(server.jobs(instance, "timer-jobs").empty());
    server.restart();
    server.complete(instance, interrupting ? "late" : "a late b");
    CHECK(server.has_ended(instance));
}

TEST_CASE("Steps from before a migration are compensated after it, also if their sub-process has gone", "[migration]") {
    const Part flat = sequence({undoable("a"), undoable("b"), "c"});
    const Part running = sequence({undoable("a"), sub_process("sub", {undoable("b"), "c"})});
    const Part ended = sequence({undoable("a"), sub_process("sub", {undoable("b")}), "c"});
    const auto [before, after] = GENERATE_COPY(
        table<Part, Part>({{flat, flat}, {running, running}, {ended, ended}, {running, flat}, {ended, flat}}));
    CAPTURE(before.xml, after.xml);
    TestServer server;
    server.deploy(line({before}));
    const std::string instance = server.start({{"trail", ""}});
    server.complete(instance, "a b");
    REQUIRE(migrate(server, instance, server.deploy(line({after, undo, "d"}))).status == 200);
    server.restart();
    server.complete(instance, "c d");
    CHECK(server.variables(instance)["trail"] == "ba");
    CHECK(server.has_ended(instance));
}

TEST_CASE("A mapping into a call activity starts the called instance at its targets", "[migration]") {
    TestServer server;
    server.deploy(line({branches("parallel", {"a", "b"})}));
    const std::string instance = server.start({{"n", 7}});
    server.deploy_file(
        models::file_of(process("child", {"first", branches("parallel", {"x", sub_process("sub", {"y"})})})));
    const std::string target = server.deploy(line({call(), "c"}), process("child", {"other"}));
    const auto into = [&](const char* from_a, const char* from_b) {
        constexpr const char* one = R"({{"fromActivityId": "{}", "toActivityId": "{}", "newAssignee": "anna",
            "inSubProcessOfCallActivityId": "call", "callActivityProcessDefinitionVersion": 1}})";
        return migrate(server, instance, target,
                       mappings(fmt::format(one, "a", from_a) + "," + fmt::format(one, "b", from_b)))
            .status;
    };
    CHECK(into("x", "other") == 400);
    CHECK(into("x", "first") == 409);
    REQUIRE(into("x", "y") == 200);
    server.restart();
    CHECK(column(server.rows("runtime/tasks?assignee=anna"), "taskDefinitionKey") == "x y");
    server.complete(instance, "x y c");
    CHECK(server.has_ended(instance));
    CHECK(server.variables(instance)["result"] == 7);
}

TEST_CASE("Mappings out of a called instance cancel it, and must cover all its tokens", "[migration]") {
    TestServer server;
    server.deploy(line({call()}), process("child", {branches("parallel", {"x", sub_process("sub", {"y"})})}));
    const std::string instance = server.start({{"n", 7}});
    const std::string target = server.deploy(line({branches("parallel", {"a", "b"})}));
    const std::string x = R"({"fromActivityId": "x", "toActivityId": "a", "inParentProcessOfCallActivityId": "call"})";
    const std::string y = R"({"fromActivityId": "y", "toActivityId": "b", "inParentProcessOfCallActivityId": "call"})";

    CHECK_THAT(migrate(server, instance, target, mappings(x)).text, has_text("missing for 'y'"));
    REQUIRE(migrate(server, instance, target, mappings(x + "," + y)).status == 200);
    server.restart();
    CHECK(column(server.rows("runtime/process-instances"), "id") == instance);
    CHECK(server.variables(instance)["result"] == 7);
    server.complete(instance, "a b");
    CHECK(server.has_ended(instance));
}

}  // namespace
}  // namespace sluice::testing
