#include "tests/load/models.h"
#include "tests/support/catch.h"

using namespace sluice;
using namespace sluice::bpmn;
using namespace sluice::models;

namespace {

std::string solve_step(const std::string& attributes, const std::string& content = "",
                       const std::string& config = R"({"url": "http://host/jobs"})") {
    return fmt::format(
        "<serviceTask id='solve' sluice:executor='http' {}><extensionElements><sluice:config>{}</sluice:config>"
        "<flowable:failedJobRetryTimeCycle>R2/PT1M</flowable:failedJobRetryTimeCycle></extensionElements>{}"
        "</serviceTask>",
        attributes, config, content);
}

std::shared_ptr<const Process> between_events(const std::string& id, const std::string& body) {
    return load_body("<startEvent id='s'/>" + body + "<endEvent id='e'/>" + path_of({"s", id, "e"}));
}

Ids trail_from(const Node* node) {
    Ids trail{node->id};
    while (!node->outgoing.empty()) {
        node = node->outgoing.front()->target;
        trail.push_back(node->id);
    }
    return trail;
}

}  // namespace

TEST_CASE("A service step that calls back becomes confirm, submit, wait and check", "[chain]") {
    const auto process = between_events("solve", solve_step("sluice:asyncCallback='true' sluice:executeMode='MANUAL' "
                                                            "default='solve-e' flowable:skipExpression='${skip}'"));
    CHECK(trail_from(process->scope.start) == Ids{"s", "solve_waitUser", "solve", "solve_wait", "solve_check", "e"});
    const Chain& chain = process->chains.at(0);
    CHECK((chain.manual && chain.first == chain.confirm && chain.last == chain.check && !chain.wrapper));
    CHECK(chain.config.text() == R"({"url":"http://host/jobs"})");
    CHECK(chain.confirm->kind == Kind::UserTask);
    CHECK((chain.submit->kind == Kind::ChainSubmit && chain.submit->async));
    CHECK(chain.submit->retry_cycle.source() == "R2/PT1M");
    CHECK((chain.wait->kind == Kind::ChainWait && chain.wait->type == "receiveTask" && !chain.wait->async));
    CHECK((chain.check->kind == Kind::ChainCheck && chain.check->async));
    CHECK(chain.check->default_flow == chain.check->outgoing.at(0));
    for (const Node* node : {chain.confirm, chain.submit, chain.wait, chain.check}) {
        CHECK(node->chain == &chain);
        CHECK(node->skip.source() == "${skip}");
    }
}

TEST_CASE("A service step with no callback ends at the drawn task", "[chain]") {
    const auto process = between_events("solve", solve_step(""));
    CHECK(trail_from(process->scope.start) == Ids{"s", "solve_waitUser", "solve", "e"});
    const Chain& chain = process->chains.at(0);
    CHECK((!chain.manual && !chain.wait && !chain.check && chain.last == chain.submit));
}

TEST_CASE("A local application is registered and awaited before its user task", "[chain]") {
    const auto process =
        between_events("mesh", "<userTask id='mesh' sluice:executor='localApp' flowable:assignee='ann'/>");
    CHECK(trail_from(process->scope.start) == Ids{"s", "mesh_register", "mesh_wait", "mesh_check", "mesh", "e"});
    const Chain& chain = process->chains.at(0);
    CHECK((!chain.confirm && chain.submit == chain.first && chain.submit->async));
    CHECK(chain.config.text() == "{}");
    CHECK(chain.last->as<UserTask>().assignee.source() == "ann");
}

TEST_CASE("Boundary events and multi-instance cover the whole chain", "[chain]") {
    const bool looped = GENERATE(false, true);
    const std::string loop = "<multiInstanceLoopCharacteristics flowable:collection='cases'/>";
    const auto process = between_events("solve", looped ? solve_step("", loop) : solve_step("") + timer_on("solve"));
    const Node& wrapper = node_in(*process, "solve_chain");
    CHECK(trail_from(process->scope.start) == Ids{"s", "solve_chain", "e"});
    CHECK(trail_from(wrapper.scope.start) == Ids{"solve_start", "solve_waitUser", "solve", "solve_end"});
    CHECK(wrapper.chain->wrapper == &wrapper);
    CHECK(wrapper.loop.has_value() == looped);
    CHECK(ids_of(wrapper.boundary_events) == (looped ? Ids{} : Ids{"late"}));
    CHECK(node_in(*process, "solve").parent == &wrapper);
    CHECK_FALSE(node_in(*process, "solve").loop);
}

TEST_CASE("A long-running step that is set up wrongly is refused", "[chain]") {
    const auto [body, problem] = GENERATE(table<std::string, std::string>({
        {"<serviceTask id='a' sluice:executor='fax'/>", "the executor 'fax' is unknown"},
        {"<serviceTask id='a' sluice:executor='localApp'/>", "belongs on a userTask"},
        {"<userTask id='a' sluice:executor='http'/>", "belongs on a serviceTask"},
        {"<task id='a' sluice:executor='command'/>", "needs a text \"command\""},
        {"<task id='a' sluice:executeMode='AUTO'/>", "needs sluice:executor"},
        {solve_step("sluice:executeMode='later'"), "must be AUTO or MANUAL"},
        {solve_step("sluice:asyncCallback='yes'"), "must be true or false"},
        {solve_step("sluice:callback='true'"), "sluice:callback is unknown"},
        {solve_step("flowable:expression='${1}'"), "cannot also have"},
        {solve_step("", "", "[]"), "must be a JSON object"},
        {solve_step("", "", "{url"), "must be a JSON object"},
        {solve_step("", "", R"({"url": 1})"), "needs a text \"url\""},
        {solve_step("") + "\n<task id='solve_waitUser'/>", "'solve_waitUser', which is already used on line 2"},
    }));
    CHECK_THAT(problems_in(model_of(body)), has_text(problem));
}
