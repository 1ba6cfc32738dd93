#include "tests/support/engine.h"

using namespace sluice;
using namespace sluice::testing;

namespace {

const std::string drawn = models::file_of(R"(
    <process id="p">
      <startEvent id="start"/>
      <sequenceFlow id="in" sourceRef="start" targetRef="folded"/>
      <subProcess id="folded">
        <startEvent id="inner"/>
        <sequenceFlow id="on" sourceRef="inner" targetRef="sign"/>
        <userTask id="sign" flowable:candidateGroups="law, tax" xmlns:ui="urn:ui" ui:colour="red">
          <extensionElements><ui:button kind="reject">Send back</ui:button></extensionElements>
        </userTask>
      </subProcess>
    </process>
    <BPMNDiagram xmlns="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC">
      <BPMNPlane bpmnElement="p">
        <BPMNShape bpmnElement="start"><dc:Bounds x="20" y="42" width="36" height="36"/></BPMNShape>
        <BPMNShape bpmnElement="folded"><dc:Bounds x="100" y="20" width="100" height="80"/></BPMNShape>
      </BPMNPlane>
    </BPMNDiagram>)");

std::string svg_of(TestServer& server, const std::string& instance) {
    return server.send("GET", "runtime/process-instances/" + instance + "/diagram?format=svg").text;
}

auto marks(const std::string& id, const std::string& state) {
    return has_text(fmt::format(R"(data-element-id="{}" class="{}")", id, state));
}

}  // namespace

TEST_CASE("A definition's image is a PNG unless SVG is asked for", "[draw]") {
    TestServer server;
    const std::string path = "repository/process-definitions/" + server.deploy(line({"a"})) + "/image";
    const auto type_for = [&](const std::string& accept) {
        return server.send("GET", path, "", {{"Accept", accept}}).header("Content-Type");
    };
    CHECK(server.send("GET", path).text.starts_with("\x89PNG"));
    CHECK(type_for("image/svg+xml") == "image/svg+xml");
    CHECK(type_for("image/webp,image/svg+xml,image/*") == "image/png");
    CHECK(server.send("GET", path + "?format=gif").status == 400);
}

TEST_CASE("An instance's diagram marks its current steps, and a dead letter differently", "[draw]") {
    TestServer server;
    const Part step = node("userTask", "mesh", "sluice:executor='localApp'");
    const Part broken =
        service("broken", "${missing}", testing::async,
                extensions("<flowable:failedJobRetryTimeCycle>R1/PT1S</flowable:failedJobRetryTimeCycle>"));
    server.deploy(line({"done", branches("parallel", {step, broken})}));
    const std::string instance = server.start();
    CHECK_THAT(svg_of(server, instance), marks("done", "current") && !marks("mesh", "current"));

    server.complete(instance, "done");
    server.run_jobs();
    CHECK_THAT(svg_of(server, instance),
               marks("mesh", "current") && marks("broken", "failed") && !marks("done", "current"));
}

TEST_CASE("A collapsed sub-process is marked for the step inside it", "[draw]") {
    TestServer server;
    server.deploy_file(drawn);
    CHECK_THAT(svg_of(server, server.start()), marks("folded", "current") && !has_text("\"sign\""));
}

TEST_CASE("A model with a layout has an image among its deployment's resources", "[draw]") {
    TestServer server;
    const std::string deployment = server.upload("m.bpmn", drawn).json().at("id");
    const std::string path = "repository/deployments/" + deployment;
    CHECK(column(server.get(path + "/resources"), "id") == "m.bpmn m.p.png");
    CHECK(server.send("GET", path + "/resourcedata/m.p.png").text.starts_with("\x89PNG"));
    CHECK(server.send("GET", path + "/resourcedata/m.q.png").status == 404);
}

TEST_CASE("A model as JSON has its nodes, flows, places and the author's own extensions", "[draw]") {
    TestServer server;
    const Json model = server.get("repository/process-definitions/" + server.deploy_file(drawn) + "/model");
    const Json& folded = model.at("mainProcess").at("flowElements").at(2);
    CHECK(folded.at("incomingFlows").at(0).at("sourceRef") == "start");
    CHECK(model.at("locationMap").at("folded").at("x") == 100.0);

    const Json& sign = folded.at("flowElements").at(2);
    CHECK(sign.at("candidateGroups") == Json::array({"law", "tax"}));
    CHECK(sign.at("attributes").at("colour").at(0).at("namespace") == "urn:ui");
    CHECK(sign.at("extensionElements").at("button").at(0).at("elementText") == "Send back");
}
