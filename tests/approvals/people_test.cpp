#include "tests/approvals/office.h"

namespace sluice::testing {

using namespace std::chrono_literals;

TEST_CASE("A transfer moves the right for good, and a delegation lends it", "[approvals]") {
    Office office;
    office.open(line({GENERATE(approval("sign", "ann"), node("userTask", "sign", "flowable:assignee='ann'")),
                      approval("next", "zed")}));
    const std::string task = "/api/v1/tasks/" + office.task_of("ann");

    SECTION("transfer") {
        office.act("ann", "transfer", {{"to", "bo"}, {"comment", "yours"}});
        CHECK(office.as("ann", "POST", task + "/approve").status == 403);
        CHECK(office.as("ann", "POST", task + "/reclaim").status == 403);
        CHECK(office.as("admin", "POST", task + "/transfer", {{"to", "cy"}}).status == 200);
        office.approve("cy");
        CHECK(office.log() == "TRANSFER:ann TRANSFER:admin APPROVE:cy");
    }
    SECTION("the delegate decides, and the owner is told") {
        office.act("ann", "delegate", {{"to", "bo"}});
        CHECK(office.act("bo", "transfer", {{"to", "cy"}}) == 403);
        CHECK(office.shown("delegator || delegate || status", "delegate_task") == "annboPENDING");
        office.as("bo", "POST", "runtime/tasks/" + office.task_of("bo"), {{"action", "complete"}});
        CHECK(office.shown("status", "delegate_task") == "COMPLETED");
        CHECK(office.shown("targets[1]", "flow_log", "action = 'APPROVE'") == "ann");
        office.act("zed", "return");
        CHECK(office.asked() == "ann");
    }
    SECTION("a delegation lapses") {
        office.act("ann", "delegate", {{"to", "bo"}, {"until", format_time(office.clock->now() + 1h)}});
        office.wait(2h);
        CHECK(office.asked() == "ann");
        CHECK(office.shown("status", "delegate_task") == "REVOKED");
    }
}

TEST_CASE("Tasks go to a deputy while their assignee is out of office", "[approvals]") {
    Office office;
    const auto leave = [&](const std::string& user, const std::string& deputy) {
        office.put("/api/v1/users/" + user + "/absence",
                   {{"to", deputy}, {"until", format_time(office.clock->now() + 24h)}});
    };
    leave("ann", "bo");
    leave("bo", "cy");
    office.open(line({node("userTask", "plain", "flowable:assignee='ann'"), approval("sign", "ann")}));
    office.approve("cy");
    CHECK(office.asked() == "cy");
    office.wait(25h);
    CHECK(office.asked() == "ann");
    CHECK(office.log() == "DELEGATE APPROVE:cy DELEGATE RECLAIM:admin");

    leave("ann", "bo");
    leave("bo", "ann");
    office.submit();
    CHECK(office.asked() == "ann");
}

TEST_CASE("All of a person's tasks move in one call, but never give anyone two votes", "[approvals]") {
    Office office;
    office.deploy(line({approval("sign", "${who}")}));
    for (const char* who : {"ann", "ann,cy", "ann,bo"}) office.submit({{"who", who}});
    CHECK(office.act("ann", "transfer", {{"to", "bo"}}) == 409);
    const Json done = office.post("/api/v1/tasks/transfer", {{"from", "ann"}, {"to", "bo"}});
    CHECK(done["transferred"] == 2);
    CHECK(done["skipped"] == Json{office.task_of("ann")});
    CHECK(office.database->select("select assignee_ from act_ru_task") == "ann bo bo bo cy");
}

TEST_CASE("People see their own lists, and the timelines of what they take part in", "[approvals]") {
    Office office;
    office.hire("bo", "clerks");
    office.open(line({approval("one", "ann"), node("userTask", "two", "flowable:candidateGroups='clerks'")}));
    office.act("ann", "approve", {{"comment", "fine"}});
    CHECK(office.order("eve", "copy", {{"users", {"eve"}}}) == 403);
    CHECK(office.order("ann", "copy", {{"users", {"cy"}}}) == 200);
    CHECK(office.order("ann", "nudge") == 403);
    CHECK(office.order("sam", "nudge") == 200);
    CHECK(office.order("sam", "nudge") == 409);
    CHECK(office.shown("targets[1]", "flow_log", "action = 'NUDGE'") == "bo");

    const auto list = [&](const std::string& user, const std::string& name) {
        return office.as(user, "GET", "/api/v1/inbox/" + name).json();
    };
    CHECK(list("ann", "todo")["total"] == 0);
    CHECK(list("bo", "todo")["data"][0]["instance"]["starter"] == "sam");
    CHECK(list("ann", "done")["data"][0]["status"] == "APPROVED");
    CHECK(column(list("sam", "started")["data"], "id") == office.instance);
    CHECK(column(list("cy", "copied")["data"], "id") == office.instance);
    CHECK(list("ann", "copied")["total"] == 0);

    const std::string path = "/api/v1/instances/" + office.instance + "/timeline";
    CHECK(office.get(path)["tasks"][0]["entries"][0]["comment"] == "fine");
    office.hire("cy");
    office.hire("eve");
    for (const auto& [user, status] : {std::pair{"bo", 200}, {"cy", 200}, {"eve", 403}}) {
        const std::string token = office.post("/api/v1/tokens", {{"userId", user}})["token"];
        CHECK(office.send("GET", path, "", {{"Authorization", "Bearer " + token}}).status == status);
    }
    const std::string pooled = list("bo", "todo")["data"][0]["id"];
    CHECK(office.as("cy", "POST", "/api/v1/tasks/" + pooled + "/approve").status == 403);
    CHECK(office.as("bo", "POST", "/api/v1/tasks/" + pooled + "/approve").status == 200);
    CHECK(list("sam", "started")["data"][0]["status"] == "SUCCESS");
    CHECK_THROWS(office.database->run("update flow_log set comment = 'forged'"));
}

TEST_CASE("Flowable's API respects who has an approval, and its hand-overs are logged", "[approvals]") {
    Office office;
    office.open(line({node("userTask", "plain", "flowable:assignee='ann'"), approval("sign", "bo,cy")}));
    office.act("ann", "transfer", {{"to", "dee"}});
    std::string task = "runtime/tasks/" + office.task_of("dee");
    CHECK(office.as("ann", "POST", task, {{"action", "complete"}}).status == 403);
    CHECK(office.as("dee", "POST", task, {{"action", "complete"}}).status == 200);

    CHECK(office.act("bo", "delegate", {{"to", "cy"}}) == 409);
    task = "runtime/tasks/" + office.task_of("bo");
    CHECK(office.as("eve", "PUT", task, {{"assignee", "eve"}}).status == 403);
    office.as("bo", "POST", task, {{"action", "delegate"}, {"assignee", "eve"}});
    office.as("eve", "POST", task, {{"action", "resolve"}});
    CHECK(office.log() == "TRANSFER:ann APPROVE:dee DELEGATE:bo RECLAIM:eve");
}

TEST_CASE("Approvers or an SLA that cannot be worked out are the caller's to correct", "[approvals]") {
    Office office;
    const auto [step, problem] =
        GENERATE(table<Part, std::string>({{approval("sign", "${nope}"), "nope"},
                                           {approval("sign", "${odd}"), "Expected ids"},
                                           {approval("sign", "bo", "sluice:sla='${odd.a}'"), "SLA"},
                                           {approval("sign", "bo", "sluice:sla='PT1H' sluice:calendar='zz'"), "zz"}}));
    office.open(line({approval("first", "ann"), step}), {{"odd", {{"a", "4 hours"}}}});
    const Reply reply = office.as("ann", "POST", "/api/v1/tasks/" + office.task_of("ann") + "/approve");
    CHECK(reply.status == 400);
    CHECK_THAT(reply.text, has_text(problem));
    CHECK(office.act("ann", "add-signer", {{"users", Json::array({nullptr})}, {"position", "after"}}) == 400);
    CHECK(office.asked() == "ann");
}

}  // namespace sluice::testing
