#include <atomic>
#include <set>

#include "tests/java/bridge.h"

namespace sluice::testing {

TEST_CASE("What a delegate does to other instances commits with its own step, or not at all", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(line({groovy("act", R"(
        def task = taskService.createTaskQuery().processInstanceId(other).taskUnassigned().singleResult()
        task.name = 'Renamed'
        taskService.saveTask(task)
        taskService.claim(task.id, 'ann')
        taskService.addComment(task.id, other, 'by a script')
        taskService.complete(task.id, [seen: 1])
        runtimeService.setVariable(other, 'seen', runtimeService.getVariable(other, 'seen') + 1)
        runtimeService.createProcessInstanceBuilder().processDefinitionKey('q').businessKey('second').variable('n', 5).start()
        runtimeService.updateBusinessKey(execution.processInstanceId, runtimeService.getActiveActivityIds(other).join())
        if (fails) throw new IllegalStateException('changed its mind'))")}),
                  process("q", {"one", "two"}));
    const std::string other = server.start({}, "q");

    CHECK_THROWS_WITH(server.start({{"other", other}, {"fails", true}}), has_text("changed its mind"));
    CHECK(column(server.rows("runtime/tasks"), "taskDefinitionKey") == "one");

    const std::string instance = server.start({{"other", other}, {"fails", false}});
    CHECK(server.open_tasks(other) == "two");
    CHECK(server.variables(other)["seen"] == 2);
    CHECK(server.get("history/historic-process-instances/" + instance)["businessKey"] == "two");
    CHECK(column(server.rows("history/historic-task-instances?finished=true"), "assignee") == "ann");
    CHECK(column(server.rows("history/historic-task-instances?finished=true"), "name") == "Renamed");
    CHECK(column(server.get("history/historic-process-instances/" + other + "/comments"), "message") == "by a script");
    CHECK(server.variables(column(server.rows("runtime/process-instances?businessKey=second"), "id"))["n"] == 5);
}

TEST_CASE("A listener may complete its own task, however many follow", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const std::string approve = groovy_listener("task", "create", "taskService.complete(task.id, [count: count + 1])");
    server.deploy(line({node("userTask", "auto", "", extensions(approve) + times(200, true)), "after"}));
    const std::string instance = server.start({{"count", 0}});
    CHECK(server.open_tasks(instance) == "after");
    CHECK(server.variables(instance)["count"] == 200);
}

TEST_CASE("A delegate may end, move or signal its own instance", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const auto tasks_after = [&](const std::string& script) {
        const Part bell = node("intermediateCatchEvent", "bell", "", "<signalEventDefinition signalRef='s'/>");
        server.deploy(line({"first", branches("parallel", {sequence({bell, "rung"}),
                                                           sequence({"wait", groovy("act", script), "next"})})}),
                      "<signal id='s' name='ring'/>");
        const std::string instance = server.start();
        server.complete(instance, "first wait");
        return server.has_ended(instance) ? "ended" : server.open_tasks(instance);
    };
    CHECK(tasks_after("runtimeService.deleteProcessInstance(execution.processInstanceId, 'enough')") == "ended");
    CHECK(tasks_after("runtimeService.signalEventReceived('ring')") == "next rung");
    CHECK(tasks_after("runtimeService.createChangeActivityStateBuilder().processInstanceId(execution.processInstanceId)"
                      ".moveActivityIdTo('act', 'first').changeState()") == "first");
}

TEST_CASE("Queries filter, sort, page and include variables", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(line({groovy("ask", R"(
        def tasks = { taskService.createTaskQuery().processDefinitionKey('q') }
        [tasks().count(),
         tasks().processVariableValueGreaterThan('n', 1).includeProcessVariables().orderByTaskName().desc().list()*.processVariables.n,
         tasks().taskCandidateGroupIn(['sales'] as Set).orderByTaskName().asc().listPage(1, 1)*.name,
         runtimeService.createProcessInstanceQuery().variableValueEquals('n', 3).active().singleResult().processDefinitionKey,
         runtimeService.createExecutionQuery().activityId('t').count(),
         historyService.createHistoricProcessInstanceQuery().unfinished().count(),
         repositoryService.createProcessDefinitionQuery().processDefinitionKey('q').latestVersion().singleResult().version,
         taskService.getIdentityLinksForTask(tasks().taskName('n1').singleResult().id)*.groupId].toString())",
                               "flowable:resultVariable='found'")}),
                  process("q", {node("userTask", "t", "name='n${n}' flowable:candidateGroups='sales'")}));
    for (const int n : {1, 2, 3}) server.start({{"n", n}}, "q");
    CHECK(server.variables(server.start())["found"] == "[3, [3, 2], [n2], q, 3, 3, 1, [sales]]");
}

TEST_CASE("A refusal is Flowable's exception, and any other method names itself", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    const auto thrown_by = [&](const std::string& call) {
        server.deploy(
            line({groovy("s", fmt::format("try {{ {} }} catch (e) {{ e.class.simpleName + ' ' + e.message }}", call),
                         "flowable:resultVariable='r'")}));
        return server.variables(server.start())["r"].get<std::string>();
    };
    CHECK_THAT(thrown_by("taskService.complete('none')"), has_text("FlowableObjectNotFoundException"));
    CHECK_THAT(thrown_by("taskService.newTask()"), has_text("does not support TaskService.newTask()"));
    CHECK_THAT(thrown_by("taskService.createTaskQuery().or().list()"), has_text("does not support or"));
    CHECK_THAT(thrown_by("taskService.createTaskQuery().taskAssignee(null).list()"), has_text("taskAssignee is null"));
    CHECK_THAT(thrown_by("execution.inactivate()"), has_text("no method 'inactivate'"));
}

TEST_CASE("A start that fails halfway undoes the whole command, even if the delegate catches it", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(
        line({groovy("s", "try { runtimeService.startProcessInstanceByKey('q') } catch (Exception e) {}")}),
        process("q", {branches("parallel", {"made", sequence({node("task", "pass"), service("bad", "${missing}")})})}));
    CHECK_THROWS_WITH(server.start(), has_text("missing"));
    CHECK(server.rows("history/historic-process-instances").empty());

    server.deploy(line({groovy("s", "runtimeService.startProcessInstanceByKey('p')")}));
    CHECK_THROWS_WITH(server.start(), has_text("levels deep"));
}

TEST_CASE("The application's own threads reach the engine too", "[java]") {
    TestServer server(Executor::Off, with_bridge);
    server.deploy(line({groovy("s",
                               "def (service, id) = [runtimeService, other]\n"
                               "Thread.start { "
                               "service.trigger(service.createExecutionQuery().processInstanceId(id).activityId('wait')"
                               ".singleResult().id, [a: 1]) }")}),
                  process("q", {node("receiveTask", "wait"), "after"}));
    const std::string other = server.start({}, "q");
    server.start({{"other", other}});
    CHECK(eventually([&] { return server.open_tasks(other) == "after"; }));
    CHECK(server.variables(other)["a"] == 1);
}

TEST_CASE("Only a delegate that read what has changed meanwhile is called again, under the same key", "[java]") {
    const auto [changed, calls] =
        GENERATE(table<std::string, std::string>({{"unread", "a b"}, {"x", "a a b"}, {"y", "a b b"}}));
    CAPTURE(changed);
    TestServer server(Executor::Off, with_bridge);
    std::string instance;
    std::atomic<bool> has_changed = false;
    Client caller = server;
    // The second delegate's first call is the last moment for another command to come between.
    const MockService service([&, name = changed](const api::Request& request) {
        if (request.body.starts_with('b') && !has_changed.exchange(true)) {
            caller.put("runtime/process-instances/" + instance + "/variables", rest_variables({{name, 10}}));
        }
        return api::Response::empty(200);
    });
    const auto reading = [&](const std::string& id, const std::string& variable) {
        return groovy(id, fmt::format(R"(
            execution.setVariable('{0}', execution.getVariable('{1}') + execution.getVariableLocal('none', false).toString().size())
            def post = new URL('{2}').openConnection()
            post.doOutput = true
            post.outputStream << '{0}' + sluice.bridge.Bridge.idempotencyKey()
            post.responseCode)",
                                      id, variable, service.url()));
    };
    server.deploy(line({"wait", reading("a", "x"), reading("b", "y"), "after"}));
    instance = server.start({{"x", 1}, {"y", 2}});
    server.complete(instance, "wait");

    Json made = Json::array();
    std::set<std::string> keys;
    for (const api::Request& request : service.requests()) {
        made.push_back({{"name", request.body.substr(0, 1)}});
        keys.insert(request.body);
    }
    CHECK(column(made, "name") == calls);
    CHECK(keys.size() == 2);
    CHECK(server.variables(instance)["a"] == (changed == "x" ? 14 : 5));
    CHECK(server.variables(instance)["b"] == (changed == "y" ? 14 : 6));
}

TEST_CASE("Parallel jobs that add to one variable lose no addition", "[java]") {
    TestServer server(Executor::On, with_bridge);
    server.deploy(line(
        {node("serviceTask", "add", "flowable:class='fixture.Idle' flowable:exclusive='false' " + async, times(40)),
         "after"}));
    const std::string instance = server.start({{"count", 0}});
    REQUIRE(eventually([&] { return server.open_tasks(instance) == "after"; }));
    CHECK(server.variables(instance)["count"] == 40);
}

}  // namespace sluice::testing
