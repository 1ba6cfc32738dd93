#include "cli/check.h"
#include "tests/approvals/office.h"

namespace sluice::testing {
namespace {

std::string report_on(const std::string& contents) {
    cli::ScratchFolder folder;
    return cli::report_as_text(cli::check({folder.write("m.bpmn", models::model_of(contents))}));
}

TEST_CASE("A path that cannot be decided refuses the call, and takes no default flow", "[paths]") {
    Office office;
    Part choice = branches("exclusive", {"small", "large"}, {"$.amount &lt; 50000", ""});
    choice.xml.insert(choice.xml.find("id='fork'"), "default='fork-large' ");
    office.open(line({approval("a", "ann", "name='$.amount'"), choice}));
    CHECK(office.shown("node_name") == "$.amount");
    const Reply refusal = office.as("ann", "POST", "runtime/tasks/" + office.task_of("ann"), {{"action", "complete"}});
    CHECK(refusal.status == 400);
    CHECK_THAT(refusal.text, has_text("$.amount is missing"));
    CHECK(office.act("ann", "approve", {{"variables", {{"amount", "9000"}}}}) == 200);
    CHECK(office.open_tasks(office.instance) == "small");
}

TEST_CASE("A path serves as any condition of a model", "[paths]") {
    Office office;
    SECTION("completion") {
        office.open(line(
            {node("userTask", "a", "", times(5, false, "$.nrOfCompletedInstances / $.nrOfInstances >= 0.4")), "b"}));
        office.complete(office.instance, "a a");
    }
    SECTION("loop") {
        const Part loop = node("standardLoopCharacteristics", "loop", "", "<loopCondition>$.again</loopCondition>");
        office.open(line({node("userTask", "a", "", loop.xml), "b"}), {{"again", true}});
        office.complete(office.instance, "a");
        office.complete(office.instance, "a", {{"again", "false"}});
    }
    SECTION("event") {
        const std::string definition =
            "<conditionalEventDefinition><condition>$.n > 1</condition></conditionalEventDefinition>";
        office.open(line({node("intermediateCatchEvent", "a", "", definition), "b"}), {{"n", 2}});
        office.post("runtime/process-instances/" + office.instance + "/evaluate-conditions");
    }
    SECTION("rules") {
        office.open(line({approval("a", "ann", "sluice:rejectWhen='$.n > 5'"),
                          node("userTask", "b", "sluice:terminateWhen='$.n > 4' sluice:suspendWhen='$.n > 1'")}),
                    {{"n", 2}});
        office.complete(office.instance, "a");
        CHECK(office.status() == "SUSPENDED");
        office.order("admin", "resume");
        office.run_jobs();
    }
    CHECK(office.open_tasks(office.instance) == "b");
}

TEST_CASE("A check refuses a path that cannot be read, and warns of neither a path nor a tolerant join", "[paths]") {
    CHECK_THAT(report_on("\n" + line({branches("exclusive", {"a", "b"}, {"$.n = 1", "$.n > 1"})})),
               has_text("error    line 2: sequenceFlow 'fork-a'") && has_text("character 5"));
    Part choice = joined(R"({"type": "MIN", "count": 1})", {"a", "b"});
    choice.xml.replace(0, choice.xml.find("<parallelGateway id='join'"), "<exclusiveGateway id='fork'/>");
    CHECK_THAT(report_on(line({choice, branches("exclusive", {"c", "d"}, {"$.n == 1", "$.n > 1"}, "x")})),
               has_text("1 of 1") && !has_text("never fire") && !has_text("will fail"));
}

}  // namespace
}  // namespace sluice::testing
