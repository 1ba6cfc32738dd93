#include <fmt/format.h>
#include <openssl/hmac.h>

#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

TestServer::Adjust announcing(const MockService& service, const Names& types = {}) {
    return [url = service.url(), types](cli::Settings& settings) {
        settings.webhooks = {{"audit", url}};
        settings.webhook_secret = "hush";
        settings.webhook_events = types;
    };
}

std::string signature_of(const api::Request& request) {
    const std::string text = fmt::format("{}.{}", request.header("Sluice-Timestamp"), request.body);
    std::array<unsigned char, 32> code{};
    HMAC(EVP_sha256(), "hush", 4, reinterpret_cast<const unsigned char*>(text.data()), text.size(), code.data(),
         nullptr);
    return fmt::format("sha256={:02x}", fmt::join(code, ""));
}

TEST_CASE("Each event of a commit is posted once, signed, and nothing of a command that failed", "[additions]") {
    const MockService hook;
    TestServer server(Executor::Off, announcing(hook));
    server.deploy(line({node("userTask", "a", "flowable:assignee='${who}'")}));
    CHECK_THROWS(server.start());
    server.complete(server.start({{"who", "ann"}}), "a");
    server.post("/api/v1/instances/" + server.start({{"who", nullptr}}) + "/cancel");
    CHECK(hook.requests().empty());
    server.restart();
    server.run_jobs();

    Json events = Json::array();
    for (const api::Request& request : hook.requests()) {
        events.push_back(parse_json(request.body));
        CHECK(request.header("Sluice-Signature") == signature_of(request));
        CHECK(request.header("Sluice-Event-Id") == events.back()["id"].get<std::string>());
    }
    CHECK(column(events, "type") ==
          "instance.cancelled instance.completed instance.started instance.started task.assigned task.completed "
          "task.created task.created");
}

TEST_CASE("An event that is refused is sent again with the same id, and then becomes a dead letter", "[additions]") {
    const MockService hook([](const api::Request&) { return api::Response::empty(503); });
    TestServer server(Executor::Off, announcing(hook, {"job.dead-lettered"}));
    const std::string once = "<flowable:failedJobRetryTimeCycle>R1/PT1S</flowable:failedJobRetryTimeCycle>";
    server.deploy(line({service("broken", "${missing}", async, extensions(once))}));
    server.start();
    server.run_jobs();
    std::vector<Duration> pauses;
    for (Json timers; !(timers = server.rows("management/timer-jobs")).empty(); server.run_jobs()) {
        pauses.push_back(parse_time(timers[0]["dueDate"].get<std::string>()).value_or(Time()) - server.clock->now());
        server.clock->advance(pauses.back());
        server.post("management/timer-jobs/" + column(timers, "id"), {{"action", "move"}});
    }
    REQUIRE(hook.requests().size() == 12);
    CHECK(pauses.back() > 100 * pauses.front());
    CHECK(hook.requests().back().body == hook.requests().front().body);
    CHECK(parse_json(hook.requests().back().body)["data"]["elementId"] == "broken");
    CHECK(server.rows("management/deadletter-jobs").size() == 2);
}

}  // namespace
}  // namespace sluice::testing
