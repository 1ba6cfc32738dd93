#include "tests/additions/together.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

Reply start(Client client, const std::string& key, const std::string& name = "first", api::Pairs headers = {}) {
    headers.emplace_back("Idempotency-Key", key);
    return client.call("POST", "runtime/process-instances", {{"processDefinitionKey", "p"}, {"name", name}}, headers);
}

Reply start_unique(Client client, const std::string& business_key, const std::string& definition = "p") {
    return client.call(
        "POST", "runtime/process-instances",
        {{"processDefinitionKey", definition}, {"businessKey", business_key}, {"uniqueBusinessKey", true}});
}

TEST_CASE("A repeated request gets the first answer, which was committed with its command", "[additions]") {
    TestServer server;
    server.deploy(line({"a"}));
    const Reply first = start(server, "k");
    CHECK(server.database->select("select xmin from sluice_request where answer_ is not null") ==
          server.database->select("select xmin from act_ru_task"));
    server.restart();
    const Reply again = start(server, "k");
    CHECK(again.status == 201);
    CHECK(again.text == first.text);
    CHECK(first.header("Idempotent-Replayed").empty());
    CHECK(again.header("Idempotent-Replayed") == "true");
    CHECK(server.rows("runtime/tasks").size() == 1);
}

TEST_CASE("Repeats at the same time on two nodes act once, also towards the outside", "[additions]") {
    const MockService service;
    TestServer first;
    TestServer second(first, Executor::Off);
    first.deploy(line({http_task("pay", service.url()), "a"}));
    const std::vector<Reply> starts = together(first, second, [](const Client& node) { return start(node, "k"); });
    for (const Reply& reply : starts) CHECK(reply.text == starts.front().text);
    CHECK(service.requests().size() == 1);

    const std::string task = "runtime/tasks/" + column(first.rows("runtime/tasks"), "id");
    for (const Reply& reply : together(first, second, [&](Client node) {
             return node.call("POST", task, {{"action", "complete"}}, {{"Idempotency-Key", "done"}});
         })) {
        CHECK(reply.status == 200);
    }
    CHECK(first.has_ended(starts.front().json()["id"]));
}

TEST_CASE("A keyed request that loses its commit to another node does not call the outside again", "[additions]") {
    const MockService service;
    TestServer first;
    TestServer second(first, Executor::Off);
    first.deploy(line({"a", http_task("pay", service.url()), "b", "c"}));
    const std::string instance = first.start();
    for (const char* key : {"a", "b"}) {
        second.put("runtime/process-instances/" + instance, {{"name", key}});
        CHECK(first
                  .call("POST", "runtime/tasks/" + column(first.rows("runtime/tasks"), "id"), {{"action", "complete"}},
                        {{"Idempotency-Key", key}})
                  .status == 200);
    }
    CHECK(first.open_tasks(instance) == "c");
    CHECK(service.requests().size() == 1);
}

TEST_CASE("A key belongs to one user and one request, for a day", "[additions]") {
    TestServer server;
    CHECK(start(server, "k").status == 400);
    server.deploy(line({"a"}));
    CHECK(start(server, "k").status == 201);
    CHECK(start(server, "k", "other").status == 409);
    CHECK(start(server, "k", "other", {{"Sluice-On-Behalf-Of", "ann"}}).status == 201);
    server.clock->advance(25h);
    CHECK(start(server, "k", "other").status == 201);
    CHECK(server.rows("runtime/tasks").size() == 3);
    CHECK(start(server, std::string(256, 'k')).status == 400);
}

TEST_CASE("An endpoint that reads after its command sees the change, and is repeated too", "[additions]") {
    TestServer server;
    server.deploy(line({"a"}));
    const std::string cancel = "/api/v1/instances/" + server.start() + "/cancel";
    const auto call = [&] { return server.call("POST", cancel, Json::object(), {{"Idempotency-Key", "k"}}); };
    CHECK(call().json()["status"] == "CANCELLED");
    CHECK(call().json()["status"] == "CANCELLED");
    server.database->run("update sluice_request set answer_ = null");
    CHECK_THAT(call().text, has_text("has been carried out"));
}

TEST_CASE("A job that failed on request does not lose another attempt to a repeat", "[additions]") {
    TestServer server;
    server.deploy(line({service("broken", "${missing}", async)}));
    const std::string instance = server.start();
    const std::string job = "management/jobs/" + column(server.jobs(instance), "id");
    const auto call = [&] { return server.call("POST", job, {{"action", "execute"}}, {{"Idempotency-Key", "k"}}); };
    const Reply failed = call();
    CHECK(failed.status == 500);
    CHECK(call().text == failed.text);
    CHECK(server.jobs(instance, "timer-jobs").at(0)["retries"] == 2);
}

TEST_CASE("One of the starts that race for a business key gets it, until its instance ends", "[additions]") {
    TestServer first;
    TestServer second(first, Executor::Off);
    first.deploy(line({"a"}));
    for (int round = 0; round < seeds_to_try(10, 200); ++round) {
        std::vector<Reply> replies =
            together(first, second, [](const Client& node) { return start_unique(node, "o-1"); });
        CHECK(std::erase_if(replies, [](const Reply& reply) { return reply.status == 409; }) == 7);
        REQUIRE(replies.at(0).status == 201);
        first.complete(replies.at(0).json()["id"], "a");
    }
}

TEST_CASE("A unique business key spans versions but not definitions, and binds only who asks", "[additions]") {
    TestServer server;
    server.deploy(line({"a"}));
    CHECK(start_unique(server, "o-1").status == 201);
    server.deploy(line({"b"}), process("other", {"c"}));
    CHECK(start_unique(server, "o-1").status == 409);
    CHECK(start_unique(server, "o-1", "other").status == 201);
    CHECK(start_unique(server, "").status == 400);
    CHECK(server.post("runtime/process-instances", {{"processDefinitionKey", "p"}, {"businessKey", "o-1"}})
              .contains("id"));
}

}  // namespace
}  // namespace sluice::testing
