#include "tests/identity/browser.h"
#include "tests/identity/staff.h"

namespace sluice::testing {
namespace {

api::Pairs with_csrf_token(Client& client, api::Pairs session) {
    const std::string token = client.send("GET", "/api/v1/me", "", session).json().at("csrfToken");
    session.emplace_back("Sluice-CSRF-Token", token);
    return session;
}

TEST_CASE("A session signs in to every API on every node, until it is closed", "[sessions]") {
    TestServer server;
    TestServer other(server, Executor::Off);
    const Reply opened = open_session(server, "admin", Client::password);
    CHECK_THAT(opened.header("Set-Cookie"), has_text("; HttpOnly; SameSite=Strict") && !has_text("Secure"));
    const api::Pairs session = with_csrf_token(server, cookie_of(opened));
    for (const char* path : {"runtime/tasks", "/external-job-api/jobs", "/api/v1/runs"}) {
        CHECK(other.send("GET", path, "", session).status == 200);
    }
    CHECK_THAT(server.send("DELETE", "/api/v1/session", "", session).header("Set-Cookie"), has_text("Max-Age=0"));
    CHECK(signed_in(other, session) == "401");
}

TEST_CASE("The cookie is for HTTPS only if the public URL is", "[sessions]") {
    TestServer server(Executor::Off, [](cli::Settings& settings) { settings.public_url = "https://flow.example.com"; });
    CHECK_THAT(open_session(server, "admin", Client::password).header("Set-Cookie"), has_text("; Secure"));
}

TEST_CASE("A session changes nothing without its own CSRF token", "[sessions]") {
    TestServer server;
    api::Pairs session = cookie_of(open_session(server, "admin", Client::password));
    const api::Pairs another = with_csrf_token(server, cookie_of(open_session(server, "admin", Client::password)));
    CHECK(server.send("POST", "runtime/tasks", "{}", session).status == 403);
    session.push_back(another.back());
    CHECK(server.send("POST", "runtime/tasks", "{}", session).status == 403);
    CHECK(server.send("POST", "runtime/tasks", "{}", another).status == 201);
}

TEST_CASE("A session ends with time, with the password and with the user", "[sessions]") {
    TestServer server;
    const Json ann{{"id", "ann"}, {"password", "first"}};
    server.post("identity/users", ann);
    const api::Pairs session = with_csrf_token(server, cookie_of(open_session(server, "ann", "first")));
    REQUIRE(signed_in(server, session) == "ann");

    SECTION("after twelve hours") { server.clock->advance(std::chrono::hours(12)); }
    SECTION("when she changes her password, for which she must know it") {
        const auto change = [&](const char* current) {
            return server.call("PUT", "/api/v1/me/password", {{"password", "new"}, {"currentPassword", current}},
                               session);
        };
        CHECK(change("guess").status == 403);
        CHECK(change("first").status == 204);
    }
    SECTION("when she is deleted, even if a namesake follows") {
        server.send("DELETE", "identity/users/ann");
        server.post("identity/users", ann);
    }
    const Reply refused = server.send("GET", "runtime/tasks", "", session);
    CHECK(refused.status == 401);
    CHECK_THAT(refused.header("WWW-Authenticate"), !has_text("Basic"));
}

TEST_CASE("A wrong password opens no session, and no password dialog", "[sessions]") {
    TestServer server;
    const Reply refused = open_session(server, "admin", "wrong");
    CHECK(refused.status == 401);
    CHECK(refused.header("Set-Cookie").empty());
    CHECK_THAT(refused.header("WWW-Authenticate"), !has_text("Basic"));
}

TEST_CASE("A user's hundred-and-first session ends the oldest", "[sessions]") {
    TestServer server;
    const api::Pairs oldest = cookie_of(open_session(server, "admin", Client::password));
    server.clock->advance(std::chrono::seconds(1));
    for (int count = 1; count < 100; ++count) open_session(server, "admin", Client::password);
    CHECK(signed_in(server, oldest) == "admin");
    open_session(server, "admin", Client::password);
    CHECK(signed_in(server, oldest) == "401");
}

TEST_CASE("The mark of changes moves with a commit on another node", "[sessions]") {
    TestServer server;
    TestServer other(server, Executor::Off);
    const Json before = server.get("/api/v1/changes");
    other.post("runtime/tasks");
    CHECK(server.get("/api/v1/changes") != before);
}

TEST_CASE("The directory lists users and groups with their rights, within the caller's tenant", "[sessions]") {
    Staff firm;
    firm.hire("ann", "administrator", "acme");
    firm.hire("bo");
    firm.put("identity/users/bo", {{"firstName", "Bo"}, {"lastName", "Lind"}});
    firm.post("identity/users/bo/info", {{"key", "manager"}, {"value", "ann"}});
    for (const char* group : {"all", "empty"}) firm.post("identity/groups", {{"id", group}});
    for (const char* user : {"ann", "bo"}) firm.post("identity/groups/all/members", {{"userId", user}});
    firm.send("PUT", "/api/v1/privileges/designer/groups/all");

    const Json bo = firm.get("/api/v1/directory/users?search=LIND")["data"].at(0);
    CHECK(bo["name"] == "Bo Lind");
    CHECK(bo["info"]["manager"] == "ann");
    CHECK(bo["groupPrivileges"] == Json::array({"designer"}));
    CHECK(column(firm.get("/api/v1/directory/users?group=all&start=1")["data"], "id") == "bo");
    CHECK(firm.get("/api/v1/directory/groups?member=bo")["data"].at(0)["memberCount"] == 2);

    CHECK(column(firm.as("ann", "GET", "/api/v1/directory/users").json()["data"], "id") == "ann");
    const Json groups = firm.as("ann", "GET", "/api/v1/directory/groups").json();
    CHECK(groups["total"] == 1);
    CHECK(groups["data"][0]["memberCount"] == 1);
    CHECK(firm.as("bo", "GET", "/api/v1/directory/users").status == 403);
}

}  // namespace
}  // namespace sluice::testing
