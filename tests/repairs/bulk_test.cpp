#include "tests/repairs/workshop.h"

namespace sluice::testing {
namespace {

const std::string bulks = "/api/v1/bulk-repairs";

/// Its status, and how many are repaired, failed and skipped.
std::string progress(Workshop& shop, const Json& bulk) {
    const Json now = shop.get(bulks + "/" + bulk.at("id").get<std::string>());
    return fmt::format("{} {} {} {}", now.at("status").get<std::string>(), to_text(now.at("repaired")),
                       to_text(now.at("failed")), to_text(now.at("skipped")));
}

TEST_CASE("Messages that differ only in ids or numbers have one cause", "[repairs]") {
    Workshop shop;
    shop.deploy(line({fragile("work")}));
    for (const char* code : {"order 17 of -2.5", "order 9000123456 of 3", "order 7f3a9c2e of x9k2m4",
                             "order 123e4567-e89b-abcd-a456-426614174000 of 1", "no supplier"}) {
        shop.start_failing(code);
    }
    const Json groups = shop.get("/api/v1/dead-letters/groups");
    CHECK(groups["jobs"] == 5);
    REQUIRE(groups["total"] == 2);
    const Json& largest = groups["data"][0];
    CHECK_THAT(largest["cause"].get<std::string>(), has_text("order # of #"));
    CHECK(largest["nodeId"] == "work");
    CHECK(shop.get("/api/v1/dead-letters/jobs?group=" + largest["id"].get<std::string>())["total"] == 4);
    CHECK(shop.get("/api/v1/dead-letters/groups?text=SUPPLIER")["jobs"] == 1);
    CHECK(shop.get("/api/v1/dead-letters/groups?start=5") ==
          Json{{"jobs", 5}, {"total", 2}, {"start", 5}, {"data", Json::array()}});
}

TEST_CASE("A bulk repair outlasts a restart, and goes on past a failure", "[repairs]") {
    Workshop shop;
    shop.deploy(line({fragile("work"), "after"}));
    const std::string first = shop.start_failing("a");
    const std::string held = shop.start_failing("b");
    const std::string last = shop.start_failing("c");
    shop.set_suspended(held, true);

    const Json bulk = shop.post(bulks, {{"action", "retry"},
                                        {"deadLetters", {{"processDefinitionKey", "p"}}},
                                        {"variables", {{"code", 1}}},
                                        {"reason", "Bad codes"}});
    CHECK(progress(shop, bulk) == "RUNNING 0 0 0");
    shop.restart();
    shop.run_jobs();
    CHECK(progress(shop, bulk) == "DONE 2 1 0");
    CHECK(shop.open_tasks(first) + " " + shop.open_tasks(last) == "after after");

    const std::string id = bulk["id"];
    const Json failures = shop.get(bulks + "/" + id + "/failures")["data"];
    CHECK(column(failures, "processInstanceId") == held);
    CHECK_THAT(column(failures, "error"), has_text("suspended"));
    CHECK(column(shop.repairs("bulkId=" + id), "reason") == "Bad codes Bad codes");
}

TEST_CASE("A bulk repair takes each instance once, and can be stopped", "[repairs]") {
    Workshop shop;
    shop.deploy(line({"before", branches("parallel", {fragile("left"), fragile("right")}), "after"}));
    const std::string instance = shop.start({{"code", "none"}});
    shop.complete(instance, "before");
    shop.run_jobs();

    const Json stopped = shop.post(bulks, {{"action", "force-pass"}, {"deadLetters", Json::object()}});
    shop.post(bulks + "/" + stopped["id"].get<std::string>() + "/stop");
    shop.run_jobs();
    CHECK(progress(shop, stopped) == "STOPPED 0 0 2");

    const Json back = shop.post(bulks, {{"action", "rewind"}, {"nodeId", "before"}, {"deadLetters", Json::object()}});
    shop.run_jobs();
    CHECK(progress(shop, back) == "DONE 1 0 0");
    shop.complete(instance, "before");
    shop.run_jobs();

    const Json passed = shop.post(bulks, {{"action", "force-pass"}, {"processInstanceIds", {instance, instance}}});
    shop.run_jobs();
    CHECK(progress(shop, passed) == "DONE 1 0 0");
    CHECK(shop.open_tasks(instance) == "after");
}

TEST_CASE("A bulk repair with a mistaken filter, or in another tenant, repairs nothing", "[repairs]") {
    Workshop shop;
    shop.deploy(line({fragile("work")}));
    const std::string instance = shop.start_failing("none");
    const auto status = [&](const Json& filter) {
        return shop.call("POST", bulks, {{"action", "retry"}, {"deadLetters", filter}}).status;
    };
    CHECK(status({{"definitionKey", "other"}}) == 400);
    CHECK(status({{"jobIds", Json::array()}}) == 409);
    CHECK(status("all") == 400);
    CHECK(shop.call("POST", bulks, {{"action", "retry"}}).status == 400);

    shop.hire("olga", "operator", "acme");
    CHECK(shop.as("olga", "POST", bulks, {{"action", "retry"}, {"deadLetters", Json::object()}}).status == 409);
    CHECK(shop.as("olga", "POST", bulks, {{"action", "retry"}, {"processInstanceIds", {instance}}}).status == 404);
    CHECK(shop.get(bulks)["total"] == 0);
}

}  // namespace
}  // namespace sluice::testing
