#include "tests/load/models.h"
#include "tests/support/catch.h"

using namespace sluice;
using namespace sluice::bpmn;
using namespace sluice::models;

namespace {

Ids sources_of(const std::vector<Expression>& expressions) {
    Ids sources;
    for (const Expression& expression : expressions) sources.push_back(expression.source());
    return sources;
}

struct NoNames : Names {
    std::optional<Value> find(std::string_view /*name*/) override { return std::nullopt; }
};

}  // namespace

TEST_CASE("Only executable processes are loaded", "[load]") {
    const auto loaded = load({{"m.bpmn", file_of(R"(
        <process id="drawn" isExecutable="false"><serviceTask id="vague"/></process>
        <process id="run" name="Run" flowable:candidateStarterUsers="ann, bo">
          <documentation> Why </documentation>
        </process>)")}});
    REQUIRE(loaded.size() == 1);
    const Process& process = *loaded[0].process;
    CHECK(process.key == "run");
    CHECK(process.documentation == "Why");
    CHECK(process.category == "urn:test");
    CHECK(process.starter_users == Ids{"ann", "bo"});
    CHECK_FALSE(process.has_diagram);
}

TEST_CASE("Nodes are linked in document order, at every depth", "[load]") {
    const auto process = load_body(flow_of("g", "sub", "${big}") + flow_of("g", "e") + timer_on("sub") + R"(
        <startEvent id="s"/><exclusiveGateway id="g" default="g-e"/>
        <subProcess id="sub"><task id="t"/><startEvent id="in"/></subProcess><endEvent id="e"/>
        <sequenceFlow sourceRef="s" targetRef="g"/>)");
    const Node& gateway = node_in(*process, "g");
    const Node& sub = node_in(*process, "sub");
    CHECK(ids_of(process->scope.nodes) == Ids{"late", "s", "g", "sub", "e"});
    CHECK(process->scope.start->id == "s");
    CHECK(gateway.incoming.at(0)->id == "_flow_s__g");
    CHECK(gateway.outgoing.at(0)->condition.source() == "${big}");
    CHECK(gateway.default_flow == gateway.outgoing.at(1));
    CHECK_FALSE(gateway.default_flow->condition);
    CHECK(sub.scope.start->id == "in");
    CHECK(sub.boundary_events.at(0)->attached_to == &sub);
    CHECK(node_in(*process, "t").parent == &sub);
    CHECK(node_in(*process, "t").type == "manualTask");
}

TEST_CASE("A user task gathers its people from attributes and roles", "[load]") {
    const auto role = [](const std::string& tag, const std::string& people) {
        return fmt::format(
            "<{0}><resourceAssignmentExpression><formalExpression>{1}</formalExpression>"
            "</resourceAssignmentExpression></{0}>",
            tag, people);
    };
    const auto process = load_body(
        R"(<userTask id="t" name="" flowable:assignee="ann" flowable:candidateUsers="bo,, ${pick(a, '},')}">)" +
        role("humanPerformer", "cy") + role("potentialOwner", "user(di), group( sales ), legal") + "</userTask>");
    const auto& task = node_in(*process, "t").as<UserTask>();
    CHECK_FALSE(task.name);
    CHECK(task.assignee.source() == "cy");
    CHECK(sources_of(task.candidate_users) == Ids{"bo", "${pick(a, '},')}", "di"});
    CHECK(sources_of(task.candidate_groups) == Ids{"sales", "legal"});
}

TEST_CASE("A data object has the type that it names", "[load]") {
    const auto value_of = [](const std::string& type, const std::string& text) {
        return load_body(fmt::format("<dataObject id='d' name='d' itemSubjectRef='{}'><extensionElements>"
                                     "<flowable:value>{}</flowable:value></extensionElements></dataObject>",
                                     type, text))
            ->scope.data_objects.at(0)
            .value;
    };
    CHECK(value_of("xsd:int", " 3 ") == Value::integer(3));
    CHECK(value_of("xsd:long", "4") == Value::long_integer(4));
    CHECK(value_of("xsd:double", "1.5") == Value::real(1.5));
    CHECK(value_of("xsd:boolean", "TRUE") == Value::boolean(true));
    CHECK(value_of("xsd:datetime", "2030-01-02T03:04:05") == Value::date(*parse_time("2030-01-02T03:04:05Z")));
    CHECK(value_of("xsd:json", "{\"a\": 1}").text() == "{\"a\":1}");
    CHECK(value_of("", "7") == Value::string("7"));
    CHECK(value_of("xsd:string", "").is_null());
    CHECK_THROWS_WITH(value_of("xsd:int", "3000000000"), has_text("not of the type int"));
}

TEST_CASE("An event is named by its declaration, or else by its own name", "[load]") {
    const auto process = load_body(R"(
        <task id="t"/>
        <boundaryEvent id="a" attachedToRef="t" cancelActivity="false"><signalEventDefinition signalRef="tns:s"/>
        </boundaryEvent>
        <intermediateCatchEvent id="b" name="Paid"><messageEventDefinition/></intermediateCatchEvent>
        <endEvent id="c"><terminateEventDefinition/></endEvent>)",
                                   "<signal id='s' name='Stop' flowable:scope='processInstance'/>");
    const auto& signal = node_in(*process, "a").as<Event>();
    CHECK(signal.trigger == Event::Trigger::Signal);
    CHECK(signal.name.source() == "Stop");
    CHECK(signal.instance_scoped);
    CHECK_FALSE(signal.interrupting);
    CHECK(node_in(*process, "b").as<Event>().name.source() == "Paid");
    CHECK(node_in(*process, "c").as<Event>().trigger == Event::Trigger::Terminate);
}

TEST_CASE("A call activity keeps its mappings and its loop", "[load]") {
    const auto process = load_body(R"(
        <callActivity id="c" calledElement="child" flowable:async="true" flowable:exclusive="false">
          <extensionElements>
            <flowable:in source="a" target="b"/><flowable:in/><flowable:out sourceExpression="${x}" target="y"/>
          </extensionElements>
          <multiInstanceLoopCharacteristics isSequential="true">
            <loopDataInputRef>items</loopDataInputRef><inputDataItem name="item"/>
          </multiInstanceLoopCharacteristics>
        </callActivity>)");
    const Node& node = node_in(*process, "c");
    CHECK((node.async && !node.exclusive && node.loop.value().sequential));
    CHECK(node.loop->collection.source() == "items");
    CHECK(node.loop->element_variable == "item");
    REQUIRE(node.as<CallActivity>().inputs.size() == 1);
    CHECK(node.as<CallActivity>().outputs.at(0).source_expression.source() == "${x}");
}

TEST_CASE("A string field of an HTTP task is never evaluated", "[load]") {
    const auto process = load_body(R"(
        <serviceTask id="h" flowable:type="http"><extensionElements>
          <flowable:field name="requestMethod" stringValue="POST"/>
          <flowable:field name="requestUrl" expression="http://host/${1 + 1}"/>
          <flowable:field name="requestBody"><flowable:string><![CDATA[a\n ${b}]]></flowable:string></flowable:field>
        </extensionElements></serviceTask>)");
    NoNames names;
    const auto& fields = node_in(*process, "h").as<FieldTask>().fields;
    CHECK(fields.at("requestUrl").evaluate(names).text() == "http://host/2");
    CHECK(fields.at("requestBody").evaluate(names).text() == "a\\n ${b}");
}

TEST_CASE("What cannot run deploys, and says what it is", "[load]") {
    const auto [xml, what] = GENERATE(table<std::string, std::string>({
        {"<businessRuleTask id='x'/>", "a business rule task"},
        {"<serviceTask id='x' flowable:type='camel'/>", "a service task of type camel"},
    }));
    const auto process = load_body(xml);
    REQUIRE(node_in(*process, "x").kind == Kind::Unsupported);
    CHECK_THAT(node_in(*process, "x").as<Unsupported>().what, has_text(what));
}

TEST_CASE("A boundary event that cannot run is still an event of its activity", "[load]") {
    const auto process = load_body(
        "<task id='t'/>"
        "<boundaryEvent id='b' attachedToRef='t'><extensionElements>"
        "<flowable:eventType>order</flowable:eventType></extensionElements></boundaryEvent>");
    const auto& event = node_in(*process, "t").boundary_events.at(0)->as<Event>();
    CHECK(event.trigger == Event::Trigger::Other);
    CHECK_THAT(event.definition, has_text("eventType"));
}

TEST_CASE("A listener holds its expression, or the class that it names", "[load]") {
    const auto process = load_body(R"(
        <userTask id="t"><extensionElements>
          <flowable:taskListener event="create" flowable:expression="${a}"/>
          <flowable:executionListener event="end" class="com.example.Audit"/>
        </extensionElements></userTask>)");
    const Node& task = node_in(*process, "t");
    CHECK(task.as<UserTask>().listeners.at(0).expression.source() == "${a}");
    CHECK(task.listeners.at(0).event == "end");
    CHECK(task.listeners.at(0).delegate->class_name == "com.example.Audit");
}
