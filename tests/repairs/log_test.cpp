#include "tests/repairs/workshop.h"
#include "tests/steps/simulation.h"

namespace sluice::testing {
namespace {

TEST_CASE("A variable is corrected and its node retried in one logged commit", "[repairs]") {
    Workshop shop;
    shop.deploy(line({fragile("work"), "after"}));
    const std::string instance = shop.start_failing("none");
    shop.hire("olga", "operator");
    const std::string path = "/api/v1/instances/" + instance + "/nodes/";
    const Json body{{"reason", "A typo"}, {"variables", {{"code", 7}}}};

    CHECK(shop.as("olga", "POST", path + "after/retry", body).status == 409);
    CHECK(shop.repairs().empty());
    CHECK(shop.variables(instance)["code"] == "none");

    REQUIRE(shop.as("olga", "POST", path + "work/retry", body).status == 200);
    shop.run_jobs();
    CHECK(shop.open_tasks(instance) == "after");
    CHECK(changes_in(shop.repairs().at(0)) == Names{"failure", R"(variable code: "none" > 7)"});
    CHECK(shop.database->select("select concat_ws('/', action, operator, reason, node_id, changes -> 1 ->> 'new')"
                                " from sluice_repair_log") == "RETRY/olga/A typo/work/7");
    CHECK(shop.repairs("operator=olga&text=TYPO&action=RETRY&after=2020-01-01T00:00:00Z").size() == 1);
    CHECK(shop.repairs("before=2020-01-01T00:00:00Z").empty());
    CHECK(shop.send("GET", "/api/v1/repairs?after=soon").status == 400);
}

TEST_CASE("Repairs through Flowable's API are logged", "[repairs]") {
    Workshop shop;
    shop.deploy(line({"before", fragile("work"), "after"}));
    const std::string instance = shop.start({{"code", "none"}});
    shop.complete(instance, "before");
    shop.run_jobs();
    const auto dead_letter = [&] {
        return "management/deadletter-jobs/" + shop.first_id("management/deadletter-jobs");
    };

    shop.post(dead_letter(), {{"action", "move"}, {"reason", "Once more"}});
    CHECK(shop.repairs().at(0)["reason"] == "Once more");
    shop.run_jobs();
    while (shop.rows("management/deadletter-jobs").empty()) {
        shop.post("management/timer-jobs/" + shop.first_id("management/timer-jobs"), {{"action", "move"}});
        shop.run_jobs();
    }
    REQUIRE(shop.send("DELETE", dead_letter()).status == 204);
    REQUIRE(shop.move(instance, {"work"}, {"after"}).status == 200);
    CHECK(changes_in(shop.repairs().at(0)) == Names{R"(position: ["work"] > ["after"])"});
    REQUIRE(shop.move(instance, {"after"}, {"before"}).status == 200);
    CHECK(column(shop.repairs("processInstanceId=" + instance), "action") == "DISCARD MOVE RETRY REWIND");
}

TEST_CASE("A changed parameter, a rewind and a forced pass are logged, and a dry run is not", "[repairs]") {
    Simulation run;
    run.begin(line({run.step("mesh"), run.step("solve"), "review"}));
    run.finish("mesh");
    run.finish("solve", "FAILED");
    const auto newest = [&] { return run.get("/api/v1/repairs").at("data").at(0); };

    run.put("/api/v1/instances/run/nodes/mesh/params?reason=Finer", {{"size", 2}});
    CHECK(changes_in(newest()) == Names{"parameter size: - > 2"});
    CHECK(newest()["reason"] == "Finer");
    run.act("rewind", {{"target", "mesh"}, {"dryRun", true}});
    CHECK(newest()["action"] == "EDIT_PARAMETERS");

    run.act("/process/retryToNode", {{"processInstanceId", "run"}, {"targetNodeId", "mesh"}, {"reason", "Remesh"}});
    CHECK(newest()["reason"] == "Remesh");
    CHECK(changes_in(newest()) == Names{R"(undone: ["mesh","solve"] > -)", R"(position: ["solve"] > ["mesh"])"});

    run.finish("mesh", "FAILED");
    run.act("nodes/mesh/force-pass");
    CHECK(newest()["nodeId"] == "mesh");
    CHECK(changes_in(newest()) == Names{"failure", R"(position: ["mesh"] > ["solve"])"});
}

TEST_CASE("An edit of variables is logged with old and new values, and erased with the history", "[repairs]") {
    Workshop shop;
    shop.deploy(line({"only"}));
    const std::string instance = shop.start({{"a", 1}, {"b", "x"}, {"same", true}});
    const std::string path = "/api/v1/instances/" + instance + "/variables";

    CHECK(shop.call("POST", path, {{"variables", {{"a", 3}}}, {"remove", {"nothing"}}}).status == 404);
    shop.post(path, {{"variables", {{"a", 2}, {"same", true}}}, {"remove", {"b"}}});
    CHECK(shop.variables(instance) == Json{{"a", 2}, {"same", true}});
    CHECK(changes_in(shop.repairs().at(0)) == Names{R"(variable b: "x" > -)", "variable a: 1 > 2"});
    shop.post(path, {{"variables", {{"a", std::string(70'000, 'x')}}}});
    CHECK(shop.repairs().at(0)["changes"][0]["newIsCut"] == true);

    shop.complete(instance, "only");
    CHECK(shop.repairs().size() == 2);
    REQUIRE(shop.send("DELETE", "history/historic-process-instances/" + instance).status == 204);
    CHECK(shop.repairs().empty());
}

}  // namespace
}  // namespace sluice::testing
