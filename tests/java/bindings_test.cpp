#include <optional>
#include <set>

#include "cli/check.h"
#include "cli/settings/bindings.h"
#include "tests/java/bridge.h"

namespace sluice::testing {
namespace {

runtime::Bindings parse(const std::string& toml) {
    return cli::read_bindings(cli::ScratchFolder().write("bindings.toml", toml));
}

TestServer::Adjust bound(const std::string& toml) {
    return [bindings = std::make_shared<const runtime::Bindings>(parse(toml))](cli::Settings& settings) {
        settings.bindings = bindings;
    };
}

TestServer::Adjust bound_to(const MockService& endpoint, const std::string& more = "") {
    return bound(fmt::format("classes.'com.example.*' = {{ url = '{0}' {1} }}\nbeans.pricing = {{ url = '{0}' }}",
                             endpoint.url(), more));
}

Part pay(const std::string& attributes = "", const std::string& body = "") {
    return node("serviceTask", "pay", "flowable:class='com.example.billing.Pay' " + attributes, body);
}

}  // namespace

TEST_CASE("An unbound name deploys, and fails its step with how to bind it", "[bindings]") {
    TestServer server;
    const auto failure = [&](const Part& part) {
        server.deploy(line({part}));
        return server.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}}).text;
    };
    CHECK_THAT(
        failure(pay("", extensions("<flowable:mapException errorCode='E'/>")).with(catching("pay", "E", "caught"))),
        has_text("com.example.billing.Pay") && has_text("[classes]") && has_text("--java-bridge"));
    CHECK_THAT(failure(node("userTask", "t", "",
                            extensions("<flowable:taskListener event='create' delegateExpression='${audit}'/>"))),
               has_text("the bean audit") && has_text("[beans]"));
    CHECK_THAT(failure(service("s", "${pricing.quote(1)}")), has_text("'pricing'") && has_text("[beans]"));
    CHECK_THAT(failure(groovy("s", "1")), has_text("groovy needs the Java bridge"));
}

TEST_CASE("An endpoint gets the fields and variables, and its answer is part of the command", "[bindings]") {
    const MockService endpoint([](const api::Request& request) {
        const Json call = parse_json(request.body);
        if (call["kind"] == "method")
            return api::Response::json(to_text({{"result", {{"total", call["arguments"][0].get<int>() * 2}}}}));
        if (call["kind"] == "taskListener")
            return api::Response::json(R"({"task": {"assignee": "ann", "candidateGroups": ["sales"]}})");
        return api::Response::json(R"({"variables": [{"name": "paid", "type": "long", "value": 7}]})");
    });
    TestServer server(Executor::Off,
                      bound_to(endpoint, ", variables = ['amount'], headers = { Authorization = 'Bearer t' }"));
    const Part check =
        node("userTask", "check", "", extensions("<flowable:taskListener event='create' class='com.example.Assign'/>"));
    server.deploy(line({pay("", extensions(field("currency", "${money}"))),
                        branches("exclusive", {check, "other"}, {"${pricing.quote(paid).total == 14}", ""})}));
    const std::string instance = server.start({{"amount", 5}, {"money", "CNY"}});

    const api::Request first = endpoint.requests().at(0);
    const Json call = parse_json(first.body);
    CHECK(call["name"] == "com.example.billing.Pay");
    CHECK(call["processInstanceId"] == instance);
    CHECK(call["activityId"] == "pay");
    CHECK(call["fields"] == Json{{"currency", "CNY"}});
    CHECK(call["variables"] == Json{{"amount", 5}});
    CHECK(first.header("Authorization") == "Bearer t");
    CHECK(server.get("runtime/process-instances/" + instance + "/variables/paid")["type"] == "long");
    CHECK(column(server.rows("runtime/tasks?assignee=ann&candidateGroup=sales&ignoreAssignee=true"),
                 "taskDefinitionKey") == "check");
}

TEST_CASE("An endpoint's error is caught by the model, and its failure or a wrong answer undoes the command",
          "[bindings]") {
    const MockService endpoint([](const api::Request& request) {
        const Json variables = parse_json(request.body)["variables"];
        return api::Response{variables["status"], "application/json", variables["body"], {}};
    });
    TestServer server(Executor::Off, bound_to(endpoint));
    server.deploy(line({pay(), "after"}) + catching("pay", "E", "caught"));
    const auto start = [&](int status, const std::string& body) {
        return server.start({{"status", status}, {"body", body}});
    };
    CHECK(server.open_tasks(start(200, "")) == "after");
    CHECK(server.open_tasks(start(200, R"({"bpmnError": {"code": "E"}})")) == "caught");
    CHECK_THROWS_WITH(start(500, "no funds"), has_text("500") && has_text("no funds"));
    CHECK_THROWS_WITH(start(200, "<html>"), has_text("Expected a JSON object"));
    CHECK_THROWS_WITH(start(200, R"({"variable": {"a": 1}})"), has_text("a wrong 'variable'"));
    CHECK_THROWS_WITH(start(200, R"({"variables": [1]})"), has_text("a wrong 'variables'"));
    CHECK(server.rows("runtime/process-instances").size() == 2);
}

TEST_CASE("An endpoint may call back in, and is called again only for a change to what it read", "[bindings]") {
    const auto [read, calls] =
        GENERATE(table<std::string, std::size_t>({{"", 2}, {R"(, "read": ["amount"])", 2}, {R"(, "read": [])", 1}}));
    std::optional<Client> caller;
    const MockService endpoint([&, more = read](const api::Request& request) {
        const Json call = parse_json(request.body);
        caller->put(fmt::format("runtime/process-instances/{}/variables", call["processInstanceId"].get<std::string>()),
                    rest_variables({{"amount", 9}}));
        return api::Response::json(
            fmt::format(R"({{"variables": {{"paid": {}}}{}}})", call["variables"]["amount"].get<int>(), more));
    });
    TestServer server(Executor::Off, bound_to(endpoint));
    caller = server;
    server.deploy(line({"wait", pay(), "after"}));
    const std::string instance = server.start({{"amount", 5}});
    server.complete(instance, "wait");

    std::set<std::string> keys;
    for (const api::Request& request : endpoint.requests()) keys.insert(std::string(request.header("Idempotency-Key")));
    CHECK(endpoint.requests().size() == calls);
    CHECK(keys.size() == 1);
    CHECK(server.variables(instance)["paid"] == (calls == 2 ? 9 : 5));
}

TEST_CASE("A job's answer that comes during a suspension is kept, and one for a step that has gone is dropped",
          "[bindings]") {
    const bool cancels = GENERATE(false, true);
    std::optional<Client> caller;
    const MockService endpoint([&](const api::Request& request) {
        const Json call = parse_json(request.body);
        const std::string instance = call["processInstanceId"];
        if (call["activityId"] == "third") {
            cancels ? void(caller->send("DELETE", "runtime/process-instances/" + instance))
                    : caller->set_suspended(instance, true);
        }
        return api::Response::json(to_text({{"variables", {{call["activityId"].get<std::string>(), true}}}}));
    });
    TestServer server(Executor::On, bound_to(endpoint));
    caller = server;
    const std::string named = "flowable:class='com.example.Step'";
    server.deploy(
        line({pay(async), node("serviceTask", "second", named), node("serviceTask", "third", named), "after"}));
    const std::string instance = server.start();
    if (cancels) {
        REQUIRE(eventually([&] { return server.has_ended(instance); }));
        server.restart();
        CHECK(server.variables(instance).empty());
        return;
    }
    REQUIRE(eventually([&] {
        return server.database->select("select count(*) from act_ge_bytearray where name_ = 'payload'") == "1";
    }));
    server.restart();
    server.set_suspended(instance, false);
    REQUIRE(eventually([&] { return server.open_tasks(instance) == "after"; }));
    CHECK(server.variables(instance).size() == 3);
    CHECK(endpoint.requests().size() == 3);
}

TEST_CASE("A class or bean that is bound to a topic waits for a worker", "[bindings]") {
    TestServer server(
        Executor::Off,
        bound("classes.'com.example.billing.Pay' = { topic = 'pay' }\nbeans.billing = { topic = 'pay' }"));
    const bool by_class = GENERATE(true, false);
    server.deploy(
        line({by_class ? pay("", extensions(field("currency", "CNY"))) : service("pay", "${billing.pay(amount)}"),
              "after"}));
    const std::string instance = server.start({{"amount", 5}});
    const Json job =
        server.post("/external-job-api/acquire/jobs", {{"topic", "pay"}, {"workerId", "w"}, {"lockDuration", "PT1M"}})
            .at(0);
    CHECK(column(job["variables"], "name") == (by_class ? "amount currency" : "amount"));
    server.post(fmt::format("/external-job-api/acquire/jobs/{}/complete", job["id"].get<std::string>()),
                {{"workerId", "w"}, {"variables", rest_variables({{"paid", 5}})}});
    server.run_jobs();
    CHECK(server.open_tasks(instance) == "after");
    CHECK(server.variables(instance)["paid"] == 5);

    server.deploy(line({node("userTask", "t", "",
                             extensions("<flowable:taskListener event='create' delegateExpression='${billing}'/>"))}));
    CHECK_THROWS_WITH(server.start(), has_text("only a service task can wait for a worker"));
}

TEST_CASE("Built-ins and expressions stand in for classes and beans", "[bindings]") {
    TestServer server(Executor::Off, bound(R"(
        [classes]
        "com.example.*" = { builtin = "nothing" }
        "com.example.billing.*" = { expression = "${execution.setVariable('paid', amount)}" }
        "com.example.Register" = { builtin = "localAppRegisterDelegate" }
        [beans]
        pricing = { expression = "${amount > 3}" }
        audit = { builtin = "log" }
        verify = { builtin = "asyncResultCheckDelegate" })"));
    server.deploy(line({pay(), node("serviceTask", "mail", "flowable:class='com.example.Mail'"),
                        service("log", "${audit.note(1)}"),
                        branches("exclusive", {"large", "small"}, {"${pricing.isLarge(amount)}", ""})}));
    const std::string instance = server.start({{"amount", 5}});
    CHECK(server.open_tasks(instance) == "large");
    CHECK(server.variables(instance)["paid"] == 5);

    server.deploy(line({node("serviceTask", "mesh_register", "flowable:class='com.example.Register'"),
                        node("receiveTask", "mesh_wait"),
                        node("serviceTask", "mesh_check", "flowable:delegateExpression='${verify}'"), "mesh"}));
    server.start();
    server.run_jobs();
    CHECK(server.database->select("select count(*) from async_task_record") == "1");
}

TEST_CASE("A wrong bindings file is refused with its line", "[bindings]") {
    CHECK_THROWS_WITH(parse("[class]\na = 'java'"), has_text(":1: class") && has_text("[classes]"));
    CHECK_THROWS_WITH(parse("[classes]\ncom.example.Pay = 'java'"), has_text(":2: com") && has_text("needs quotes"));
    CHECK_THROWS_WITH(parse("[beans]\na = { builtin = 'skip' }"), has_text("nothing, log or one of universalDelegate"));
    CHECK_THROWS_WITH(parse("[beans]\na = { url = 'ftp://u:secret@h' }"),
                      has_text("http or https") && !has_text("secret"));
    CHECK_THROWS_WITH(parse("[beans]\na = { url = 'http://h', topic = 't' }"), has_text("found 'topic'"));
}

TEST_CASE("The check warns of what is not bound, and its starting file binds it all", "[bindings]") {
    const std::string model =
        models::file_of(process("p", {pay(), service("s", "${pricing.quote(1)}", "flowable:resultVariable='offer'"),
                                      service("t", "${offer.accept()}")}));
    std::vector<cli::Checked> results = cli::check({cli::ScratchFolder().write("m.bpmn", model)});
    const runtime::Bindings starting = parse(cli::starting_bindings(results));
    CHECK(starting.of_class("com.example.billing.Pay"));
    CHECK(starting.of_bean("pricing"));
    CHECK_FALSE(starting.of_bean("offer"));

    const runtime::Bindings partly = parse("beans.pricing = { builtin = 'nothing' }");
    runtime::warn_of_unbound(results.at(0), &partly);
    REQUIRE(results.at(0).warnings.size() == 1);
    CHECK_THAT(results.at(0).warnings.at(0).message, has_text("the class com.example.billing.Pay"));
}

}  // namespace sluice::testing
