#include "tests/identity/staff.h"

using namespace sluice;
using namespace sluice::testing;
using models::model_of;

TEST_CASE("The server checks a model without deploying it", "[checks]") {
    TestServer server;
    const api::Pairs as_xml{{"Content-Type", "application/xml"}};

    const Reply refused = server.send("POST", "/api/v1/checks", model_of("\n<serviceTask id='pay'/>"), as_xml);
    REQUIRE(refused.status == 200);
    CHECK(refused.json().at("deploys") == false);
    const Json problem = refused.json().at("files").at(0).at("problems").at(0);
    CHECK(problem.at("id") == "pay");
    CHECK(problem.at("line") == 2);

    const Json accepted = server.upload("order.bpmn", model_of(line({"a"})), "/api/v1/checks").json().at("files").at(0);
    CHECK(accepted.at("path") == "order.bpmn");
    CHECK(accepted.at("processes") == Json::array({"p"}));
    CHECK(server.rows("repository/deployments").empty());

    CHECK_THAT(server.send("POST", "/api/v1/checks", "PK damaged", as_xml).text, has_text("as a zip archive"));
    CHECK(server.send("POST", "/api/v1/checks", "", as_xml).status == 400);
}

TEST_CASE("Designers may check models, and plain users may not", "[checks]") {
    Staff server;
    server.hire("dee", "designer", "initech");
    server.hire("pat");
    CHECK(server.as("dee", "POST", "/api/v1/checks").status == 200);
    CHECK(server.as("pat", "POST", "/api/v1/checks").status == 403);
}

TEST_CASE("A layout adds what is not drawn, and leaves the rest of the text alone", "[checks]") {
    TestServer server;
    const auto lay_out = [&](const std::string& file) { return server.upload("m.bpmn", file, "/api/v1/layouts"); };
    const std::string nodes = "<!-- kept --><startEvent id='a'/>\r\n<task id='b' name='caf\u00E9'/>";
    const std::string file = model_of(nodes + "<sequenceFlow sourceRef='a' targetRef='b'/>");

    const std::string drawn = lay_out(file).text;
    CHECK_THAT(drawn, has_text(nodes + "<sequenceFlow id=\"_flow_a__b\" sourceRef='a'"));
    CHECK_THAT(drawn, has_text("bpmnElement=\"b\"") && has_text("bpmnElement=\"_flow_a__b\""));
    CHECK(lay_out(drawn).text == drawn);
    CHECK(lay_out("\xEF\xBB\xBF" + file).text == drawn);

    std::string longer = drawn;
    longer.insert(longer.find("</process>"), "<sequenceFlow id='back' sourceRef='b' targetRef='a'/>");
    CHECK_THAT(lay_out(longer).text, has_text("bpmnElement=\"back\"") && !has_text("p_diagram_2"));

    const Reply refused = lay_out("<html/>");
    CHECK(refused.status == 400);
    CHECK_THAT(refused.text, has_text("not BPMN"));
}
