#include <re2/re2.h>

#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

TEST_CASE("The console's page is at each of its URLs, with a nonce of its own", "[console]") {
    TestServer server;
    const Reply page = server.send("GET", "/instances/a%2Fb?tab=log", "", {{"Authorization", ""}});
    CHECK(page.status == 200);
    std::string nonce;
    REQUIRE(RE2::PartialMatch(page.text, "nonce=\"([^\"]+)", &nonce));
    CHECK_THAT(page.header("Content-Security-Policy"), has_text("'nonce-" + nonce) && !has_text("unsafe"));
    CHECK_THAT(server.send("GET", "/").text, has_text("<title>Sluice") && !has_text(nonce));
}

TEST_CASE("The console's script is cached for good, and compressed for those who ask", "[console]") {
    TestServer server;
    std::string path;
    REQUIRE(RE2::PartialMatch(server.send("GET", "/").text, "src=\"([^\"]+)", &path));
    const Reply plain = server.send("GET", path, "", {{"Accept-Encoding", "identity"}});
    const Reply packed = server.send("GET", path, "", {{"Accept-Encoding", "gzip, br"}});
    CHECK_THAT(plain.header("Cache-Control"), has_text("immutable"));
    CHECK(plain.header("Content-Encoding").empty());
    CHECK(packed.header("Content-Encoding") == "gzip");
    CHECK(packed.text == plain.text);
}

TEST_CASE("The console hides no 404 from a program", "[console]") {
    TestServer server;
    for (const char* path : {"/api/v1/nothing", "/process-api/nothing", "/assets/nothing.js"}) {
        const Reply reply = server.send("GET", path, "", {{"Accept", "text/html"}});
        CHECK(reply.status == 404);
        CHECK_THAT(reply.header("Content-Type"), has_text("json"));
    }
    CHECK_THAT(server.send("GET", "/cmmn-api/cases").text, has_text("No API"));
    CHECK(server.send("POST", "/instances").status == 404);
    CHECK(server.send("GET", "/mistyped", "", {{"Accept", "text/html"}}).status == 404);
}

TEST_CASE("No uploaded file or drawing can run as a page of the console's origin", "[console]") {
    TestServer server;
    const std::string definition = server.deploy(line({node("userTask", "a")}));
    const std::string deployment =
        server.upload("p.bpmn", models::file_of("<process id='q'><startEvent id='s'/></process>")).json().at("id");
    const std::string task = "runtime/tasks/" + server.post("runtime/tasks")["id"].get<std::string>();
    const std::string attachment =
        server.upload("a.html", "<script>", task + "/attachments?name=a&type=text/html").json().at("id");
    server.upload("a.html", "<script>", task + "/variables?name=v&type=binary");
    for (const std::string& path : {"repository/process-definitions/" + definition + "/image?format=svg",
                                    "repository/deployments/" + deployment + "/resourcedata/p.bpmn",
                                    task + "/attachments/" + attachment + "/content", task + "/variables/v/data"}) {
        CAPTURE(path);
        const Reply reply = server.send("GET", path);
        CHECK(reply.status == 200);
        CHECK(reply.header("Content-Security-Policy") == "sandbox");
        CHECK(reply.header("X-Content-Type-Options") == "nosniff");
    }
}

TEST_CASE("Every reference in the OpenAPI description leads somewhere", "[console]") {
    TestServer server;
    const Reply description = server.send("GET", "/api/v1/openapi.json");
    const Json whole = description.json();
    CHECK(whole["paths"]["/tokens"]["get"]["tags"] == Json::array({"accounts"}));
    re2::StringPiece rest(description.text);
    for (std::string pointer; RE2::FindAndConsume(&rest, "\"\\$ref\":\"#([^\"]+)", &pointer);) {
        CAPTURE(pointer);
        CHECK(whole.contains(Json::json_pointer(pointer)));
    }
}

}  // namespace
}  // namespace sluice::testing
