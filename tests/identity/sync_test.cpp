#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

constexpr const char* path = "/api/v1/directory/sync";

Json company() {
    return parse_json(R"({
        "users": [{"id": "ann", "displayName": "安", "manager": "bo", "dingtalk": "0451", "language": "zh"},
                  {"id": "bo", "email": "bo@example.com", "mobile": "13800000000", "tenantId": "acme"}],
        "groups": [{"id": "crew", "name": "Crew", "members": ["ann", "bo"]}]})");
}

std::string info(const TestServer& server) {
    return server.database->select("select user_id_ || '.' || key_ || '=' || value_ from act_id_info");
}

TEST_CASE("A sync makes users, groups and managers, and a repeat changes nothing", "[identity]") {
    TestServer server;
    CHECK(to_text(server.post(path, company())["users"]) ==
          R"({"created":["ann","bo"],"updated":[],"removed":[],"unchanged":0})");
    CHECK(info(server) == "ann.dingtalk=0451 ann.language=zh ann.manager=bo bo.mobile=13800000000");
    CHECK(column(server.rows("identity/users?memberOfGroup=crew&tenantId=acme"), "email") == "bo@example.com");

    const std::string catalogue = server.database->select("select t::text from sluice_catalogue t");
    const Json again = server.post(path, company());
    CHECK(again["users"]["unchanged"] == 2);
    CHECK(again["groups"]["unchanged"] == 1);
    CHECK(server.database->select("select t::text from sluice_catalogue t") == catalogue);
}

TEST_CASE("A sync keeps what it leaves out, and clears what is null", "[identity]") {
    TestServer server;
    server.post(path, company());
    const Json report =
        server.post(path, parse_json(R"({"users": [{"id": "ann", "dingtalk": null}, {"id": "bo", "lastName": "B"}],
                                                         "groups": [{"id": "crew", "members": ["bo"]}]})"));
    CHECK(report["users"]["updated"] == Json::array({"ann", "bo"}));
    CHECK(info(server) == "ann.language=zh ann.manager=bo bo.mobile=13800000000");
    CHECK(column(server.rows("identity/users?memberOfGroup=crew"), "tenantId") == "acme");
}

TEST_CASE("A sync removes only those whom an earlier one named, and a dry run nobody", "[identity]") {
    TestServer server;
    server.post("identity/users", {{"id", "local"}});
    server.post(path, company());
    Json next = parse_json(R"({"users": [{"id": "ann"}], "removeMissing": true, "dryRun": true})");
    CHECK(server.post(path, next)["users"]["removed"] == Json::array({"bo"}));
    CHECK(column(server.rows("identity/users"), "id") == "admin ann bo local");
    next["dryRun"] = false;
    server.post(path, next);
    CHECK(column(server.rows("identity/users"), "id") == "admin ann local");
    CHECK(info(server) == "ann.dingtalk=0451 ann.language=zh");
    CHECK(column(server.rows("identity/users?memberOfGroup=crew"), "id") == "ann");
}

TEST_CASE("A sync with one fault names it and changes nothing", "[identity]") {
    TestServer server;
    server.post(path, company());
    for (const auto& [body, cause] :
         api::Pairs{{R"({"users": [{"id": "new"}, {"id": "bo", "manager": "ann"}]})", "circle"},
                    {R"({"users": [{"id": "new", "manager": "new"}]})", "circle"},
                    {R"({"users": [{"id": "new", "manager": "nobody"}]})", "'nobody'"},
                    {R"({"users": [{"id": "new"}], "groups": [{"id": "g", "members": ["nobody"]}]})", "'nobody'"},
                    {R"({"users": [{"id": "new"}, {"id": "new"}]})", "twice"},
                    {R"({"users": [{"id": "new", "tenant": "acme"}]})", "users[0]"},
                    {R"({"users": [{"id": "new", "language": "fr"}]})", "zh or en"},
                    {R"({"users": [{"id": "new", "email": "\u0000"}]})", "email"},
                    {R"({"users": [{"id": "new"}], "dryrun": true})", "'dryrun'"},
                    {R"({"users": [{"id": "admin"}]})", "'admin'"},
                    {R"({"users": [], "removeMissing": true})", "empty"}}) {
        CAPTURE(body);
        const Reply reply = server.send("POST", path, body);
        CHECK(reply.status == 400);
        CHECK_THAT(reply.text, has_text(cause));
    }
    CHECK(column(server.rows("identity/users"), "id") == "admin ann bo");
}

TEST_CASE("A sync reads a file with a byte order mark", "[identity]") {
    TestServer server;
    const std::string text = R"({"users": [{"id": "ann"}]})";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide += {letter, '\0'};
    CHECK(server.send("POST", path, "\xEF\xBB\xBF" + text).json()["users"]["created"] == Json::array({"ann"}));
    CHECK(server.send("POST", path, wide).json()["users"]["unchanged"] == 1);
}

}  // namespace
}  // namespace sluice::testing
