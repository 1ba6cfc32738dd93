#include "tests/java/bridge.h"

namespace sluice::testing {
namespace {

std::string note(const std::string& kind, const std::string& event, const std::string& text) {
    return fmt::format("<flowable:{0}Listener event='{1}' class='fixture.Note'>{2}</flowable:{0}Listener>", kind, event,
                       field("text", text));
}

Part result(const std::string& name, const std::string& expression) {
    return service(name, expression, fmt::format("flowable:resultVariable='{}'", name));
}

}  // namespace

TEST_CASE("Delegates, listeners and beans compiled against any Flowable run with their fields", "[java]") {
    const auto [flowable, own_jars, node_class] = GENERATE(table<std::string, bool, std::string>({
        {"6.8.1", false, "com.fasterxml.jackson.databind.node.ObjectNode"},
        {"6.8.1", true, "com.fasterxml.jackson.databind.node.ObjectNode"},
        {"8.0.0", true, "tools.jackson.databind.node.ObjectNode"},
    }));
    CAPTURE(flowable, own_jars);
    jobexecutor::BridgeSettings bridge = fixture(flowable);
    if (own_jars) bridge.class_path.push_back(java_build() / flowable / "dependency");
    TestServer server(Executor::Off, [&](cli::Settings& settings) { settings.bridge = bridge; });
    server.deploy(
        line({node("serviceTask", "first", "flowable:class='fixture.Note'",
                   extensions("<flowable:field name='text' stringValue='${as written}'/>" +
                              note("execution", "start", "one") + note("execution", "start", "two"))),
              node("serviceTask", "second", "flowable:delegateExpression='${note}'",
                   extensions(field("text", "${who}"))),
              result("node", "${shop.typeOf(document)}"), result("other", "${shop.startBeside(execution, 'q')}"),
              node("userTask", "check", "", extensions(note("task", "create", "${who}")))}),
        process("q", {"beside"}));
    const std::string instance =
        server.post("runtime/process-instances", Json::parse(R"({"processDefinitionKey": "p", "variables": [
        {"name": "who", "value": "ann"}, {"name": "document", "type": "json", "value": {"a": 1}}]})"))["id"];

    const Json variables = server.variables(instance);
    CHECK(variables["trail"] == "start one,start two,task ${as written},task ann,create check");
    CHECK(variables["node"] == node_class);
    CHECK(column(server.rows("runtime/tasks?taskDefinitionKey=check"), "assignee") == "ann");
    CHECK(server.variables(variables["other"])["from"] == instance);
}

TEST_CASE("An exception undoes the command, or fails the job with its stack trace", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const std::string crash = "execution.setVariable('touched', true); shop.crash()";
    server.deploy(line({"wait", groovy("crash", crash)}));
    const std::string instance = server.start();
    CHECK_THROWS_WITH(server.complete(instance, "wait"), has_text("no number"));
    CHECK(server.open_tasks(instance) == "wait");
    CHECK(server.variables(instance).empty());

    server.deploy(line({groovy("crash", crash, async)}));
    const std::string failed = server.start();
    server.run_jobs();
    const Json job = server.jobs(failed, "timer-jobs").at(0);
    CHECK(job["exceptionMessage"] == "no number");
    CHECK_THAT(
        server.send("GET", fmt::format("management/timer-jobs/{}/exception-stacktrace", job["id"].get<std::string>()))
            .text,
        has_text("java.lang.NumberFormatException") && has_text("at fixture.Shop.crash"));
}

TEST_CASE("The model catches a BpmnError, and an exception that it maps by class", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const auto mapping = [](const std::string& attributes, const std::string& name) {
        return extensions(
            fmt::format("<flowable:mapException errorCode='E' {}>{}</flowable:mapException>", attributes, name));
    };
    const auto outcome = [&](const std::string& expression, const std::string& body) {
        server.deploy(line({service("work", expression, "", body)}) + catching("work", "E", "caught"));
        const Reply reply = server.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}});
        return reply.status == 201 ? server.open_tasks(reply.json()["id"]) : "failed";
    };
    CHECK(outcome("${shop.refuse('E')}", "") == "caught");
    CHECK(outcome("${shop.refuse('other')}", "") == "failed");
    CHECK(outcome("${shop.crash()}", mapping("", "java.lang.NumberFormatException")) == "caught");
    CHECK(outcome("${shop.crash()}", mapping("", "java.lang.IllegalArgumentException")) == "failed");
    CHECK(outcome("${shop.crash()}", mapping("includeChildExceptions='true'", "java.lang.IllegalArgumentException")) ==
          "caught");
    CHECK(outcome("${shop.crash()}", mapping("rootCause='java.io.IOException'", "")) == "failed");
}

TEST_CASE("A BpmnError from a listener is caught as one from its activity", "[java]") {
    const auto [kind, event] = GENERATE(table<std::string, std::string>({{"execution", "start"},
                                                                         {"execution", "end"},
                                                                         {"task", "create"},
                                                                         {"task", "assignment"},
                                                                         {"task", "complete"},
                                                                         {"task", "delete"}}));
    CAPTURE(kind, event);
    TestServer server(Executor::Off, with_bridge);
    const Part work = node("userTask", "work", "flowable:assignee='ann'",
                           extensions(groovy_listener(kind, event, "shop.refuse('E')")));
    server.deploy(line({sub_process("outer", {work, "after"})}) + catching("outer", "E", "caught"));
    const std::string instance = server.start();
    if (server.open_tasks(instance) == "work") server.complete(instance, "work");
    CHECK(server.open_tasks(instance) == "caught");
}

TEST_CASE("A triggerable delegate is told of its trigger", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(line({node("serviceTask", "ask", "flowable:class='fixture.Note' flowable:triggerable='true'",
                             extensions(field("text", "sent")))}));
    const std::string instance = server.start();
    server.put("runtime/executions/" + column(server.rows("runtime/executions?activityId=ask"), "id"),
               {{"action", "trigger"}});
    CHECK(server.has_ended(instance));
    CHECK(server.variables(instance)["trail"] == "task sent,trigger");
}

TEST_CASE("Every type of variable reaches Java as its own class, and comes back as it was", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(line({groovy("make", R"(
        def all = [(short) 1, 2, 3L, 4.5d, Double.NaN, true, '中文\u0000', 1.50G, 10G ** 30, new Date(1234), java.time.Instant.ofEpochMilli(5),
                   java.time.LocalDate.of(2020, 1, 2), java.time.LocalDateTime.of(2020, 1, 2, 3, 4), UUID.randomUUID(), 'x' * 100000,
                   [1, 'a', [b: null]], [1L, 2L], [1, 2] as Set, new TreeMap([a: 1]), 1.5f, fixture.Shop.Size.LARGE]
        execution.setVariable('all', all)
        all.eachWithIndex { value, index -> execution.setVariable('v' + index, value) })"),
                        "wait",
                        groovy("compare", R"(
        all.findIndexValues { value -> def back = execution.getVariable('v' + all.indexOf(value))
                                       back.getClass() != value.getClass() || !back.equals(value) }.toString())",
                               "flowable:resultVariable='differ'")}));
    const std::string instance = server.start();
    server.restart();
    server.complete(instance, "wait");
    CHECK(server.variables(instance)["differ"] == "[]");
    CHECK(server.variables(instance)["v15"] == Json::parse(R"([1, "a", {"b": null}])"));
}

TEST_CASE("An untyped list is a Java list, also after a restart and an edit, and changes in place are kept", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(line({"wait", service("edit", "${names.add('bo')}"),
                        groovy("add", "execution.getVariable('names').add('cy'); names << 'di'"),
                        result("type", "${shop.typeOf(names)}")}));
    const std::string instance = server.start({{"names", {"ann"}}});
    server.restart();
    server.complete(instance, "wait");
    CHECK(server.variables(instance)["names"] == Json{"ann", "bo", "cy", "di"});
    CHECK(server.variables(instance)["type"] == "java.util.ArrayList");
}

TEST_CASE("Expressions look into serialized objects, and change them", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const Part each = node(
        "userTask", "each", "name='${shop.typeOf(item)} ${item}'",
        "<multiInstanceLoopCharacteristics flowable:collection='${basket.items}' flowable:elementVariable='item'/>");
    server.deploy(line(
        {result("basket", "${shop.basket()}"), result("before", "${basket.size == 'SMALL' and not empty basket.items}"),
         service("add", "${shop.add(basket, '7')}"), service("drop", "${basket.items.remove(basket.items[0])}"),
         result("state", "${shop.stateOf(shop.connect())}"), each}));
    const std::string instance = server.start();
    CHECK(server.variables(instance)["before"] == true);
    CHECK(server.variables(instance)["state"] == "open");
    CHECK_THAT(column(server.rows("runtime/tasks"), "name"),
               has_text("java.lang.Long 7") && !has_text("Long 1 java.lang.Long 2"));

    server.deploy(line({result("kept", "${shop.connect()}")}));
    CHECK_THROWS_WITH(server.start(), has_text("fixture.Shop$Connection, which is not serializable"));
}

TEST_CASE("A bean's change to a part of a variable is a change to the variable", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(line({result("basket", "${shop.basket()}"), service("object", "${shop.addTo(basket.items, 3)}"),
                        service("itself", "${basket.items.addAll(basket.items)}"),
                        service("json", "${shop.addTo(order.lines[0].tags, 'new')}"),
                        result("count", "${basket.items.size()}")}));
    const Json variables =
        server.variables(server.start({{"order", Json::parse(R"({"lines": [{"tags": ["old"]}]})")}}));
    CHECK(variables["count"] == 6);
    CHECK(variables["order"] == Json::parse(R"({"lines": [{"tags": ["old", "new"]}]})"));
}

TEST_CASE("A script's language and result variable may be expressions", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const std::string listener =
        "<flowable:taskListener event='create' type='script'><flowable:script language='${Tongue}' "
        "resultVariable='${Into}'>"
        "taskService.saveTask(task); [1, 2].sum()</flowable:script></flowable:taskListener>";
    server.deploy(line({node("userTask", "t", "", extensions(listener))}));
    CHECK(server.variables(server.start({{"Tongue", "groovy"}, {"Into", "sum"}}))["sum"] == 3);
}

TEST_CASE("JavaScript runs in the JVM only if it needs Java", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const auto run = [&](const std::string& script) {
        server.deploy(line({node("scriptTask", "s", "scriptFormat='javascript' flowable:resultVariable='r'",
                                 "<script>" + script + "</script>")}));
        return server.variables(server.start())["r"];
    };
    CHECK(run("typeof JavaImporter") == "function");
    CHECK(run("new java.util.ArrayList(); typeof this['Java' + 'Importer']") == "undefined");
    CHECK(run("new java.math.BigDecimal('1.10').toPlainString()") == "1.10");
    CHECK(run("shop.basket().getItems().size()") == 2);
}

TEST_CASE("The bridge reaches only the listed packages and beans", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const auto failure = [&](const std::vector<Part>& parts) {
        server.deploy(line(parts));
        return server.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}}).text;
    };
    CHECK_THAT(failure({node("serviceTask", "s", "flowable:class='unlisted.Secret'")}),
               has_text("unlisted.Secret is in no package"));
    CHECK_THAT(failure({node("serviceTask", "s", "flowable:delegateExpression='${ledger}'")}),
               has_text("no listed bean 'ledger'"));
    CHECK_THAT(failure({service("s", "${ledger.book()}")}), has_text("sluice.bridge.beans"));
    CHECK_THAT(failure({service("s", "${shop.getClass().getClassLoader()}")}),
               has_text("java.lang.Class is in no package"));
    CHECK_THAT(
        failure({groovy("make", "execution.setVariable('v', new unlisted.Secret())"), service("s", "${v.toString()}")}),
        has_text("unlisted.Secret is in no package"));
    CHECK_THAT(failure({node("scriptTask", "s", "scriptFormat='python'", "<script>1</script>")}),
               has_text("runs no scripts in python"));
}

TEST_CASE("Work waits for a bridge that is away or has another secret, and loses no attempt", "[java]") {
    TestServer refused(Executor::On, [](cli::Settings& settings) {
        with_bridge(settings);
        settings.bridge.secret = "another secret of the same length";
    });
    refused.deploy(line({service("s", "${shop.basket()}", "", extensions("<flowable:mapException errorCode='E'/>"))}) +
                   catching("s", "E", "caught"));
    REQUIRE(eventually([&] {
        return refused.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}}).text.find("secret") !=
               std::string::npos;
    }));
    CHECK(refused.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}}).status == 503);

    refused.deploy(line({groovy("s", "1", async)}));
    const std::string instance = refused.start();
    const TestServer attached(refused, Executor::On, with_bridge);
    CHECK(eventually([&] { return refused.has_ended(instance); }));
}

TEST_CASE("A child JVM that dies fails the call that it was in, and is started again", "[java]") {
    TestServer server(Executor::Off, [](cli::Settings& settings) { settings.bridge = fixture("6.8.1"); });
    server.deploy(line({groovy("s", "if (dies) Runtime.runtime.halt(1)")}));
    CHECK_THROWS_WITH(server.start({{"dies", true}}), has_text("The Java bridge was lost during a call"));
    const Json start{{"processDefinitionKey", "p"}, {"variables", rest_variables({{"dies", false}})}};
    CHECK(eventually([&] { return server.call("POST", "runtime/process-instances", start).status == 201; }));
}

TEST_CASE("A child JVM that cannot start stops the server with its reason", "[java]") {
    const auto with_missing_jar = [](cli::Settings& settings) {
        settings.bridge = {.as_child = true, .class_path = {"/no/such.jar"}};
    };
    CHECK_THROWS_WITH(TestServer(Executor::Off, with_missing_jar), has_text("/no/such.jar does not exist"));
}

}  // namespace sluice::testing
