#include "bpmn/load/limits.h"
#include "tests/load/models.h"
#include "tests/support/catch.h"

using namespace sluice;
using namespace sluice::bpmn;
using namespace sluice::models;

TEST_CASE("Every problem of every file is listed with its element and line", "[load]") {
    const std::vector<Resource> files{{"a.bpmn", model_of("\n" + flow_of("Step 2", "gone") + "\n<task id='Step 2'/>")},
                                      {"b.bpmn", model_of("\n<task id='t'/>\n<userTask id='t'/>")}};
    CHECK_THROWS_WITH(load(files),
                      "a.bpmn, line 2: sequenceFlow 'Step 2-gone': an id may hold only letters, digits, '_', '-' and "
                      "'.'\n"
                      "a.bpmn, line 2: sequenceFlow 'Step 2-gone': targetRef 'gone' names no node of this process\n"
                      "a.bpmn, line 3: task 'Step 2': an id may hold only letters, digits, '_', '-' and '.'\n"
                      "b.bpmn, line 1: process 'p': the process in a.bpmn, line 1 has the same id\n"
                      "b.bpmn, line 3: userTask 't': the id is already used on line 2");
}

TEST_CASE("A node that breaks a rule is refused", "[load]") {
    const std::string message = "<messageEventDefinition flowable:messageExpression='m'/>";
    const auto [body, problem] = GENERATE_COPY(table<std::string, std::string>({
        {"<startEvent id='a'/><startEvent id='b'/>", "startEvent 'b': a process may have only one start"},
        {"<startEvent id='a'>" + message + "</startEvent><startEvent id='b'>" + message + "</startEvent>",
         "also waits for the message 'm'"},
        {"<subProcess id='s'><startEvent id='a'>" + message + "</startEvent></subProcess>", "not allowed on the start"},
        {"<task id='a'/><subProcess id='s'><task id='b'/></subProcess>" + flow_of("a", "b"), "crosses the border"},
        {"<exclusiveGateway id='g'/>", "needs an outgoing flow"},
        {"<exclusiveGateway id='g'/><task id='a'/>" + flow_of("g", "a", "${x}"), "only outgoing flow"},
        {"<task id='a' default='typo'/>", "default 'typo' names no sequence flow"},
        {"<eventBasedGateway id='g'/><task id='a'/>" + flow_of("g", "a"), "must lead to an intermediate catch"},
        {"<serviceTask id='a'/>", "a service task needs"},
        {"<serviceTask id='a' flowable:type='fax'/>", "the type 'fax' is unknown"},
        {"<serviceTask id='a' flowable:type='http'/>", "needs the field requestUrl"},
        {"<serviceTask id='a' flowable:class='C' flowable:resultVariable='r'/>", "result variable"},
        {"<scriptTask id='a'/>", "needs a script"},
        {"<task id='a'/><boundaryEvent id='b' attachedToRef='a'/>", "needs a definition"},
        {"<startEvent id='a'><timerEventDefinition id='d'/></startEvent>", "startEvent 'a': a timer needs"},
        {"<startEvent id='a'><signalEventDefinition signalRef='s'/></startEvent>", "signalRef 's' names no signal"},
        {"<startEvent id='a'><messageEventDefinition/></startEvent>", "needs a messageRef"},
        {"<endEvent id='a'><cancelEventDefinition/></endEvent>", "must be in a transaction"},
        {"<task id='a'><multiInstanceLoopCharacteristics/></task>", "loopCardinality or a collection"},
        {"<extensionElements><flowable:executionListener event='end'/></extensionElements>",
         "process 'p': an execution listener needs"},
        {"<task id='" + std::string(max_name_length + 1, 'a') + "'/>", "longer than 255"},
    }));
    CHECK_THAT(problems_in(model_of(body)), has_text(problem));
}

TEST_CASE("A file whose declarations break a rule is refused", "[load]") {
    CHECK_THAT(problems_in(file_of("<process id='p' isExecutable='false'/>")), has_text("no executable process"));
    CHECK_THAT(problems_in(model_of("", "<signal id='a' name='n'/><signal id='b' name='n'/>")), has_text("also named"));
    CHECK_THAT(problems_in(model_of("", "<error id='e' errorCode=''/>")), has_text("errorCode is empty"));
}

TEST_CASE("Harmless departures from the schema are accepted", "[load]") {
    CHECK(problems_in(model_of(R"(
        <task id="1st" colour="red"><outgoing>none</outgoing><documentation>Late</documentation></task>
        <endEvent/><endEvent/><laneSet/><task id="审批"/>)"))
              .empty());
}

TEST_CASE("A flood of problems is cut short and counted", "[load]") {
    std::string body;
    for (std::size_t count = 0; count < max_listed_problems + 7; ++count) body += "<serviceTask/>";
    CHECK(problems_in(model_of(body)).ends_with("\nand 7 more"));
}
