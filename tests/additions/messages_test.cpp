#include "tests/additions/together.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

const std::string paid = "<messageEventDefinition messageRef='m'/>";
const std::string declaration = "<message id='m' name='paid'/>";
const std::string count_waiting = "select count(*) from sluice_message";

Part catching(const std::string& id) { return node("intermediateCatchEvent", id, "", paid); }

std::string start(Client client, const std::string& key, const Json& variables = Json::object()) {
    return client.post(
        "runtime/process-instances",
        {{"processDefinitionKey", "p"}, {"businessKey", key}, {"variables", rest_variables(variables)}})["id"];
}

Reply send(Client client, const std::string& key, Json more = Json::object()) {
    more["name"] = "paid";
    more["correlationKey"] = key;
    return client.call("POST", "/api/v1/messages", more);
}

TEST_CASE("A message goes at once to the instance with its key, tenant and variables", "[additions]") {
    TestServer server;
    server.deploy(line({catching("wait"), "ship"}), declaration);
    const std::string other = start(server, "o-1", {{"part", 1}});
    const std::string wanted = start(server, "o-1", {{"part", 2}});
    CHECK(send(server, "o-2").status == 202);
    CHECK(send(server, "o-1", {{"tenantId", "acme"}, {"timeToLive", "PT0S"}}).status == 409);
    const Reply reply = send(server, "o-1", {{"match", {{"part", 2.0}}}, {"variables", {{"sum", 5}}}});
    CHECK(reply.status == 200);
    CHECK(reply.json()["processInstanceId"] == wanted);
    CHECK(server.variables(wanted)["sum"] == 5);
    CHECK(server.open_tasks(other).empty());
}

TEST_CASE("Early messages survive a restart, and arrive in order", "[additions]") {
    TestServer server;
    const std::string note = "${execution.setVariable('all', all.concat(n))}";
    server.deploy(line({catching("w1"), service("n1", note), catching("w2"), service("n2", note), catching("w3"),
                        service("n3", note), "done"}),
                  declaration);
    for (const char* n : {"a", "b"}) CHECK(send(server, "o-1", {{"variables", {{"n", n}}}}).status == 202);
    server.restart();
    const std::string instance = start(server, "o-1", {{"all", ""}});
    send(server, "o-1", {{"variables", {{"n", "c"}}}});
    REQUIRE(eventually([&] { return server.open_tasks(instance) == "done"; }));
    CHECK(server.variables(instance)["all"] == "abc");
}

TEST_CASE("A message that races with its receivers on two nodes is delivered exactly once", "[additions]") {
    TestServer first;
    TestServer second(first, Executor::Off);
    first.deploy(line({catching("wait"), "ship"}), declaration);
    const int rounds = seeds_to_try(10, 100);
    for (int round = 0; round < rounds; ++round) {
        std::atomic<int> turn = 0;
        together(first, second, [&](const Client& node) {
            if (turn++ % 3 == 1) return send(node, std::to_string(round));
            start(node, std::to_string(round));
            return Reply();
        });
    }
    REQUIRE(eventually([&] { return first.database->select(count_waiting) == "0"; }));
    CHECK(first.database->select("select count(*) from act_ru_task") == std::to_string(3 * rounds));
}

TEST_CASE("A message waits out a suspension, and reaches boundary events and event sub-processes", "[additions]") {
    TestServer server;
    const std::string handler =
        node("subProcess", "on", "triggeredByEvent='true'", sequence({node("startEvent", "s", "", paid), "ship"}).xml)
            .xml;
    server.deploy(line({"a"}) + (GENERATE(true, false) ? handler : boundary("a", paid, "ship")), declaration);
    const std::string instance = start(server, "o-1");
    server.set_suspended(instance, true);
    CHECK(send(server, "o-1").status == 202);
    server.set_suspended(instance, false);
    CHECK(eventually([&] { return server.open_tasks(instance) == "ship"; }));
}

TEST_CASE("A message that has expired or was withdrawn is not delivered", "[additions]") {
    TestServer server;
    server.deploy(line({catching("wait"), "ship"}), declaration);
    send(server, "o-1", {{"timeToLive", "PT10S"}, {"variables", {{"n", 1}}}});
    const std::string path = "/api/v1/messages/" + send(server, "o-1").json()["id"].get<std::string>();
    CHECK(server.send("DELETE", path).status == 204);
    CHECK(server.send("DELETE", path).status == 404);
    server.clock->advance(11s);
    const std::string instance = start(server, "o-1");
    CHECK(send(server, "o-1").status == 200);
    CHECK(server.variables(instance).empty());
    server.clock->advance(2min);
    CHECK(eventually([&] { return server.database->select(count_waiting) == "0"; }));
}

TEST_CASE("A waiting message whose delivery fails shows why, and is tried again", "[additions]") {
    TestServer server;
    server.deploy(line({catching("wait"), service("book", "${account}"), "ship"}), declaration);
    send(server, "o-1");
    const std::string instance = start(server, "o-1");
    CHECK(eventually([&] {
        return to_text(server.get("/api/v1/messages?name=paid&correlationKey=o-1")).find("account") !=
               std::string::npos;
    }));
    server.post("runtime/process-instances/" + instance + "/variables", rest_variables({{"account", 1}}));
    server.clock->advance(1min);
    CHECK(eventually([&] { return server.open_tasks(instance) == "ship"; }));
}

TEST_CASE("A message that could never be delivered is refused", "[additions]") {
    TestServer server;
    CHECK(send(server, "").status == 400);
    CHECK(send(server, std::string(256, 'k')).status == 400);
    CHECK(send(server, "o-1", {{"timeToLive", "P2Y"}}).status == 400);
    CHECK(send(server, "o-1", {{"variables", Json::array({1})}}).status == 400);
}

}  // namespace
}  // namespace sluice::testing
