#include "tests/notices/audience.h"

namespace sluice::testing {
namespace {

TEST_CASE("A mail server alone sends no notices", "[notices]") {
    Audience office({});
    office.enrol("ann");
    office.open(line({approval("a", "ann")}));
    CHECK(office.rows("management/jobs").empty());
    CHECK(office.database->select("select count(*) from sluice_notice") == "0");
}

TEST_CASE("A new task is told to its assignee or candidates, and the end to the starter", "[notices]") {
    Audience office(by_mail());
    office.enrol("sam ann");
    office.enrol("bo cy", "clerks");
    office.open(line({approval("a", "ann"), node("userTask", "b", "flowable:candidateGroups='clerks'")}));
    CHECK(office.told() == Names{"ann: New task: a"});
    office.approve("ann");
    CHECK(office.told() == Names{"bo: New task: b", "cy: New task: b"});
    office.put("runtime/tasks/" + column(office.rows("runtime/tasks"), "id"), {{"assignee", "cy"}});
    CHECK(office.told() == Names{"cy: Assigned to you: b"});
    office.approve("cy");
    CHECK(office.told() == Names{"sam: Completed"});
    CHECK(office.database->select("select count(*) from sluice_notice") == "0");
}

TEST_CASE("An added signer gets one notice, with the reason and the context", "[notices]") {
    Audience office(by_mail());
    office.enrol("sam ann bo");
    office.put("identity/users/ann", {{"displayName", "Ann Li"}});
    office.open(line({approval("a", "ann")}));
    office.new_mails();
    office.act("ann", "add-signer", {{"users", {"bo"}}, {"position", "parallel"}, {"comment", "Check the tax"}});
    const auto mails = office.new_mails();
    REQUIRE(mails.size() == 1);
    CHECK(mails[0].user == "bo");
    CHECK(mails[0].text ==
          "[p] You were added as a signer: a\nComment: Check the tax\nBy: Ann Li\nReference: order-1\nStarted by: sam\n"
          "Instance: " +
              office.instance + "\n");
}

TEST_CASE("An event that is not listed hides no event that is", "[notices]") {
    Audience office(by_mail("task.*"));
    office.enrol("sam ann bo");
    office.open(line({approval("a", "ann")}));
    office.act("ann", "add-signer", {{"users", {"bo"}}, {"position", "parallel"}});
    office.approve("ann bo");
    CHECK(office.told() == Names{"ann: New task: a", "bo: New task: a"});
}

TEST_CASE("Each verb is told once to those whom it concerns, and never to whoever acted", "[notices]") {
    Audience office(by_mail());
    office.enrol("sam ann bo cy");
    office.open(line({approval("a", "ann"), approval("b", "cy")}));
    office.new_mails();
    SECTION("transfer") {
        office.act("ann", "transfer", {{"to", "bo"}});
        CHECK(office.told() == Names{"bo: Transferred to bo: a"});
    }
    SECTION("delegate") {
        office.act("ann", "delegate", {{"to", "bo"}});
        CHECK(office.told() == Names{"bo: Delegated by ann to bo: a"});
        office.approve("bo");
        CHECK(office.told() == Names{"ann: Approved for you: a", "cy: New task: b"});
    }
    SECTION("reject") {
        office.act("ann", "reject", {{"comment", "Too dear"}});
        const auto mails = office.new_mails();
        REQUIRE(mails.size() == 1);
        CHECK(mails[0].user == "sam");
        CHECK_THAT(mails[0].text, has_text("Rejected and ended\nComment: Too dear\nBy: ann"));
    }
    SECTION("return") {
        office.approve("ann");
        office.new_mails();
        office.act("cy", "return", {{"target", "previous"}});
        CHECK(office.told() == Names{"ann: Returned from: b", "sam: Returned from: b"});
    }
    SECTION("withdraw") {
        office.order("sam", "withdraw");
        CHECK(office.told() == Names{"ann: Withdrawn by its starter"});
    }
    SECTION("terminate") {
        office.order("admin", "terminate", {{"reason", "Fraud"}});
        CHECK(office.told() == Names{"ann: Terminated", "sam: Terminated"});
    }
}

TEST_CASE("A run's user hears of a failed step, a step that waits, and the end", "[notices]") {
    const MockService cluster(
        [](const api::Request& request) { return api::Response::empty(request.path == "/" ? 200 : 400); });
    Audience office(by_mail());
    office.enrol("sam ann");
    const auto step = [&](const std::string& id, const std::string& path, const std::string& attributes) {
        return node("serviceTask", id, "sluice:executor='http' " + attributes,
                    extensions("<sluice:config>" + to_text({{"url", cluster.url(path)}}) + "</sluice:config>"));
    };
    office.open(line({step("mesh", "/broken", ""), step("solve", "/", "sluice:executeMode='MANUAL'")}),
                {{"runId", "run-7"}, {"userId", "ann"}});
    office.run_jobs();
    for (int attempt = 0; attempt < 3; ++attempt) office.wait(std::chrono::hours(1));
    const auto mails = office.new_mails();
    REQUIRE(mails.size() == 1);
    CHECK(mails[0].user == "ann");
    CHECK_THAT(mails[0].text, has_text("Step failed: mesh") && has_text("400"));
    office.post("/api/v1/instances/" + office.instance + "/nodes/mesh/force-pass");
    CHECK(office.told() == Names{"ann: Waiting for your go-ahead: solve"});
    office.post("/process/continueServiceTask",
                {{"processInstanceId", office.instance}, {"taskDefinitionKey", "solve"}});
    CHECK(office.told() == Names{"ann: Completed"});
}

TEST_CASE("A webhook gets the log's entries only if it asks for them", "[notices]") {
    const Names asked = GENERATE(Names{}, Names{"approval.reject"});
    const MockService hook;
    Office office(Executor::Off, [&](cli::Settings& settings) {
        settings.webhooks = {{"audit", hook.url()}};
        settings.webhook_secret = "hush";
        settings.webhook_events = asked;
    });
    office.open(line({approval("a", "ann")}));
    office.act("ann", "reject", {{"comment", "No"}});
    office.run_jobs();
    Names entries;
    for (const api::Request& request : hook.requests()) {
        const Json event = parse_json(request.body);
        if (!event["type"].get<std::string>().starts_with("approval.")) continue;
        entries.push_back(event["type"]);
        CHECK(event["data"]["operator"] == "ann");
        CHECK(event["data"]["comment"] == "No");
    }
    CHECK(entries == asked);
}

}  // namespace
}  // namespace sluice::testing
