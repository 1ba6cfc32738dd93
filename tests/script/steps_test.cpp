#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

Part script(const std::string& id, const std::string& text, const std::string& attributes = "",
            const std::string& language = "javascript", const std::string& heading = "") {
    return node("scriptTask", id, fmt::format("scriptFormat='{}' {}", language, attributes),
                fmt::format("{}<script><![CDATA[{}]]></script>", heading, text));
}

std::string listener(const std::string& tag, const std::string& event, const std::string& text) {
    return fmt::format(
        "<flowable:{0} event='{1}' type='script'><flowable:script language='javascript' resultVariable='{1}Result'>"
        "{2}</flowable:script></flowable:{0}>",
        tag, event, text);
}

Reply try_start(Client& client) {
    return client.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}});
}

TEST_CASE("Script tasks store their results, and their globals only on request", "[script]") {
    TestServer server;
    server.deploy(line({script("a", "var hidden = n * 2; hidden", "flowable:resultVariable='twice'"),
                        script("b", "var kept = 'k'; function helper() {}", "flowable:autoStoreVariables='true'"),
                        script("c", "${kept.concat(n)}", "flowable:resultVariable='joined'", "juel"),
                        script("d", "absent", "flowable:skipExpression='${true}'")}));
    const Json variables = server.variables(server.start({{"n", 4}, {"_FLOWABLE_SKIP_EXPRESSION_ENABLED", true}}));
    CHECK(variables["twice"] == 8);
    CHECK(variables["joined"] == "k4");
    CHECK(variables.size() == 5);
}

TEST_CASE("A script task can be given inputs instead of the variables", "[script]") {
    TestServer server;
    server.deploy(
        line({script("a", "typeof n + given", "flowable:resultVariable='r' flowable:doNotIncludeVariables='true'", "js",
                     extensions("<flowable:in source='n' target='given'/>"))}));
    CHECK(server.variables(server.start({{"n", 4}})) == Json{{"n", 4}, {"r", "undefined4"}});
}

TEST_CASE("Changing JSON changes its variable, and no copy of it", "[script]") {
    TestServer server;
    server.deploy(line({service("a", "${execution.setVariable('copy', order)}"),
                        service("b", "${order.lines.addObject().put('size', order.size() * copy.size())}"),
                        script("c",
                               "order.lines[0].seen = copy.lines.length;"
                               "var made = []; execution.setVariable('made', made); made.push('later')")}));
    const Json variables = server.variables(server.start(parse_json(R"({"order": {"lines": []}})")));
    CHECK(to_text(variables["order"]) == R"({"lines":[{"size":1,"seen":0}]})");
    CHECK(to_text(variables["copy"]) == R"({"lines":[]})");
    CHECK(to_text(variables["made"]) == R"(["later"])");
}

TEST_CASE("Script listeners see the execution, the task and the event", "[script]") {
    TestServer server;
    const std::string older_form =
        "<flowable:executionListener event='start' "
        "class='org.flowable.engine.impl.bpmn.listener.ScriptExecutionListener'>"
        "<flowable:field name='script' stringValue='execution.setVariable(\"old\", true)'/>"
        "<flowable:field name='language' stringValue='javascript'/></flowable:executionListener>";
    server.deploy(line({node(
        "userTask", "work", "",
        extensions(
            older_form + listener("executionListener", "start", "execution.eventName + execution.currentActivityId") +
            listener("taskListener", "create",
                     "task.assignee = 'ann'; task.addCandidateGroups(['a', 'b']); task.deleteCandidateGroup('a');"
                     "task.candidates[0].groupId")))}));
    const std::string instance = server.start();
    CHECK(column(server.rows("runtime/tasks"), "assignee") == "ann");
    CHECK(server.variables(instance) == Json{{"createResult", "b"}, {"old", true}, {"startResult", "startwork"}});
}

TEST_CASE("A BpmnError from a script is caught by an error event", "[script]") {
    TestServer server;
    server.deploy(line({script("a", "throw new org.flowable.engine.delegate.BpmnError('late')"), "next"}) +
                      boundary("a", "<errorEventDefinition errorRef='e'/>", "handle"),
                  "<error id='e' errorCode='late'/>");
    CHECK(server.open_tasks(server.start()) == "handle");
}

TEST_CASE("A script that fails, or is in another language, fails its step and changes nothing", "[script]") {
    TestServer server;
    server.deploy(line({script("a", "execution.setVariable('x', 1); throw new Error('no stock')")}));
    CHECK_THAT(try_start(server).text, has_text("no stock"));
    server.deploy(line({script("a", "print(1)", "", "python")}));
    CHECK_THAT(try_start(server).text, has_text("script in python needs the Java bridge"));
    server.deploy(line({script("a", "var x = 1", "", "")}));
    CHECK_THAT(try_start(server).text, has_text("set scriptFormat"));
    CHECK(server.rows("history/historic-variable-instances").empty());
}

TEST_CASE("task:get finds a task of another instance", "[script]") {
    TestServer server;
    server.deploy(line({node("userTask", "work", "name='Review'")}));
    server.start();
    const std::string task = column(server.rows("runtime/tasks"), "id");
    server.deploy(line({service("a", "${task:get(id).name}${task:get('none')}", "flowable:resultVariable='name'")}));
    CHECK(server.variables(server.start({{"id", task}}))["name"] == "Review");
}

/// Leads from the start to the task `yes` if the condition holds, and else to `no`.
std::string deciding(const std::string& language, const std::string& condition) {
    return sequence({node("startEvent", "start"), node("exclusiveGateway", "ask", "default='ask-no'"), "no"}).xml +
           Part("yes").xml +
           node("sequenceFlow", "then", "sourceRef='ask' targetRef='yes'",
                fmt::format("<conditionExpression language='{}'>{}</conditionExpression>", language, condition))
               .xml;
}

TEST_CASE("A flow's condition may be a script, which must give true or false", "[script]") {
    TestServer server;
    server.deploy(deciding("javascript", "var limit = 2; sizes.length > limit"));
    CHECK(server.open_tasks(server.start({{"sizes", {1, 2, 3}}})) == "yes");
    CHECK(server.open_tasks(server.start({{"sizes", {1, 2}}})) == "no");
    server.deploy(deciding("http://www.w3.org/1999/XPath", "${true}"));
    CHECK(server.open_tasks(server.start()) == "yes");

    server.deploy(deciding("javascript", "1"));
    CHECK_THROWS_WITH(server.start(), has_text("Expected true or false"));
    server.deploy(deciding("feel", "true"));
    CHECK_THROWS_WITH(server.start(), has_text("script in feel needs the Java bridge"));
}

TEST_CASE("A lambda is bad syntax, as in Flowable", "[script]") {
    TestServer server;
    server.deploy(deciding("juel", "${(x -> x > 1)(2)}"));
    CHECK_THROWS_WITH(server.start(), has_text("Error while parsing expression"));
}

TEST_CASE("A conditional event's condition may be a script", "[script]") {
    TestServer server;
    const std::string condition =
        "<conditionalEventDefinition><condition language='javascript'>n > 1</condition></conditionalEventDefinition>";
    server.deploy(line({"a"}) + boundary("a", condition, "b"));
    const auto task_after_evaluating = [&](int n) {
        const std::string instance = server.start({{"n", n}});
        server.post("runtime/process-instances/" + instance + "/evaluate-conditions");
        return server.open_tasks(instance);
    };
    CHECK(task_after_evaluating(1) == "a");
    CHECK(task_after_evaluating(2) == "b");
}

}  // namespace
}  // namespace sluice::testing
