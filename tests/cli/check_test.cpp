#include "cli/check.h"

#include "tests/support/engine.h"

using namespace sluice;
using namespace sluice::testing;
using models::flow_of;
using models::model_of;

namespace {

std::vector<cli::Checked> check_files(const std::map<std::string, std::string>& files) {
    cli::ScratchFolder folder;
    for (const auto& [name, content] : files) folder.write(name, content);
    return cli::check({folder.path().string()});
}

std::string report_on(const std::string& body) {
    return cli::report_as_text(check_files({{"m.bpmn", model_of(body)}}));
}

}  // namespace

TEST_CASE("Each model of a folder is judged by itself, with the element and line of each problem", "[check]") {
    const auto results = check_files(
        {{"bad.bpmn", model_of("\n<serviceTask id='pay'/>")}, {"good.bpmn", model_of(line({"a"}))}, {"notes.txt", ""}});
    CHECK(cli::count_deployable(results) == 1);
    const Json files = parse_json(cli::report_as_json(results)).at("files");
    REQUIRE(files.size() == 2);
    CHECK(files[0].at("problems").at(0).at("id") == "pay");
    CHECK(files[0].at("problems").at(0).at("line") == 2);
    CHECK(files[1].at("processes") == Json::array({"p"}));
}

TEST_CASE("A missing file and an empty folder would not deploy", "[check]") {
    CHECK_THAT(cli::report_as_text(cli::check({"no/such.bpmn"})), has_text("No such file") && has_text("0 of 1"));
    CHECK_THAT(cli::report_as_text(check_files({})), has_text("0 of 1"));
}

TEST_CASE("A start timer that cannot be set is a problem", "[check]") {
    CHECK_THAT(report_on(node("startEvent", "s", "", timer("timeCycle", "daily")).xml),
               has_text("error    line 1: startEvent 's'") && has_text("daily"));
}

TEST_CASE("What a model needs from outside is listed, also when it would not deploy", "[check]") {
    const std::string report = report_on(line({
        node("serviceTask", "bare"),
        node("serviceTask", "java", "flowable:class='com.example.Pay'"),
        service("bean", "${ledger.book(name.trim(), execution.getId())}"),
        node("scriptTask", "script", "scriptFormat='groovy'", "<script>1</script>"),
        http_task("call", "https://ann:secret@erp.example.com:8443/orders"),
        node("serviceTask", "rule", "flowable:type='dmn'", extensions(field("decisionTableReferenceKey", "risk"))),
    }));
    CHECK_THAT(report, has_text("java-class com.example.Pay") && has_text("bean ledger") && has_text("script groovy") &&
                           has_text("host erp.example.com:8443\n") && has_text("dmn risk"));
    CHECK_THAT(report, !has_text("bean name") && !has_text("bean execution") && !has_text("secret"));
}

TEST_CASE("A join that only one token can reach is a warning", "[check]") {
    const Part sound = branches("parallel", {"a", "b"}, {}, "sound");
    CHECK_THAT(report_on(line({sound, sub_process("sub", {"c"})}) + boundary("a", timer("timeDuration", "PT1H"), "d")),
               !has_text("warning"));

    const std::string gateways = "<exclusiveGateway id='or'/><task id='x'/><task id='y'/><parallelGateway id='and'/>";
    const Part starved(gateways + models::path_of({"or", "x", "and"}) + models::path_of({"or", "y", "and"}), "or",
                       "and");
    CHECK_THAT(report_on(line({sound, starved})),
               has_text("'and': this join can never fire") && has_text("only one comes from 'or'"));
}

TEST_CASE("Unreachable nodes and bad expressions are warnings", "[check]") {
    const std::string report = report_on(line({"a"}) + "<task id='lost'/>" + flow_of("lost", "a", "${1 +}"));
    CHECK_THAT(report,
               has_text("'lost': it is unreachable") && has_text("'${1 +}' cannot be read") && has_text("1 of 1"));
}

TEST_CASE("A step with a Camunda mapping is reported, and fails instead of passing without it", "[check]") {
    const std::string body = line({node("task", "map", "xmlns:camunda='http://camunda.org/schema/1.0/bpmn'",
                                        extensions("<camunda:inputOutput><camunda:inputParameter name='a'>1"
                                                   "</camunda:inputParameter></camunda:inputOutput>"))});
    CHECK_THAT(report_on(body), has_text("this step will fail") && has_text("camunda:inputOutput"));
    TestServer server;
    server.deploy(body);
    CHECK_THROWS_WITH(server.start(), has_text("camunda:inputOutput"));
}
