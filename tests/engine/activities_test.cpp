#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

std::string repeat(const std::string& attributes, const std::string& condition) {
    return "<standardLoopCharacteristics " + attributes + "><loopCondition>" + condition +
           "</loopCondition></standardLoopCharacteristics>";
}

void trigger(Client& server, const std::string& activity) {
    const Json waiting = server.rows("runtime/executions?activityId=" + activity);
    server.put("runtime/executions/" + waiting.at(0)["id"].get<std::string>(), {{"action", "trigger"}});
}

TEST_CASE("A standard loop tests after or before each round, and stops at its maximum", "[activities]") {
    TestServer server;
    server.deploy(line({service("after", trail("a"), "", repeat("", "${false}")),
                        service("before", trail("b"), "", repeat("testBefore='true'", "${false}")),
                        service("until", trail("c"), "", repeat("", "${trail.length() lt 3}")),
                        service("capped", trail("d"), "", repeat("loopMaximum='3'", "${true}"))}));
    CHECK(server.variables(server.start({{"trail", ""}}))["trail"] == "accddd");
}

TEST_CASE("An ad-hoc sub-process starts its activities on request and ends when its condition holds", "[activities]") {
    TestServer server;
    server.deploy(
        line({node("adHocSubProcess", "case", "",
                   "<userTask id='call'/><userTask id='visit'/><completionCondition>${done}</completionCondition>"),
              "close"}));
    const std::string instance = server.start({{"done", false}});
    CHECK(server.open_tasks(instance).empty());
    for (const std::string activity : {"call", "call", "visit"}) {
        server.post(fmt::format("/api/v1/instances/{}/nodes/{}/start", instance, activity));
    }
    server.complete(instance, "call");
    CHECK(server.open_tasks(instance) == "call visit");
    server.complete(instance, "visit", {{"done", true}});
    CHECK(server.open_tasks(instance) == "close");
}

TEST_CASE("An aggregation collects each round's variables in the order of the rounds", "[activities]") {
    TestServer server;
    const std::string loop =
        "<multiInstanceLoopCharacteristics isSequential='true'>" +
        extensions(
            "<flowable:variableAggregation target='scores'><variable source='score'/></flowable:variableAggregation>") +
        "<loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics>";
    server.deploy(line({node("userTask", "rate", "", loop), "decide"}));
    const std::string instance = server.start();
    server.complete(instance, "rate", {{"score", 7}});
    server.restart();
    server.complete(instance, "rate", {{"score", 4}});
    CHECK(server.variables(instance)["scores"] == parse_json(R"([{"score": 7}, {"score": 4}])"));
}

TEST_CASE("An asynchronous leave commits the work before a later step can fail", "[activities]") {
    TestServer server;
    server.deploy(line({service("work", trail("w"), "flowable:asyncLeave='true'"), service("broken", "${missing}")}));
    const std::string instance = server.start({{"trail", ""}});
    CHECK(column(server.jobs(instance), "handlerType") == "async-after");
    server.run_jobs();
    CHECK(server.variables(instance)["trail"] == "w");
    CHECK_FALSE(server.has_ended(instance));
}

TEST_CASE("A triggerable task needs both its work and its trigger, in either order", "[activities]") {
    TestServer server;
    server.deploy(line({service("work", trail("w"), async + " flowable:triggerable='true'"), "next"}));
    const std::string instance = server.start({{"trail", ""}});
    const bool early = GENERATE(false, true);
    early ? trigger(server, "work") : server.run_jobs();
    CHECK(server.open_tasks(instance).empty());
    if (!early) trigger(server, "work");
    server.run_jobs();
    CHECK(server.open_tasks(instance) == "next");
    CHECK(server.variables(instance)["trail"] == "w");
}

}  // namespace
}  // namespace sluice::testing
