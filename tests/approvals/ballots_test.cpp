#include "tests/approvals/office.h"

namespace sluice::testing {

TEST_CASE("A co-sign needs everyone, and one veto ends the instance", "[approvals]") {
    Office office;
    office.open(line({approval("sign", "ann,bo,${owner}"), approval("next", "dee")}), {{"owner", "cy"}});
    CHECK(office.asked() == "ann bo cy");
    CHECK(office.open_tasks(office.instance) == "sign sign sign");
    CHECK(office.rows("history/historic-activity-instances?activityId=sign").size() == 1);
    office.approve("ann");
    CHECK(office.shown("co_sign_completed || '/' || co_sign_total") == "1/3 1/3 1/3");

    SECTION("all approve") {
        office.approve("bo cy");
        CHECK(office.asked() == "dee");
        CHECK(office.variables(office.instance)["sign_result"] == "APPROVED");
        office.approve("dee");
        CHECK(office.status() == "SUCCESS");
    }
    SECTION("one rejects") {
        CHECK(office.act("bo", "reject", {{"comment", "太贵"}}) == 200);
        CHECK(office.status() == "REJECTED");
        CHECK(office.status("sign") == "REJECTED");
        CHECK(office.variables(office.instance)["sign_result"] == "REJECTED");
        CHECK(office.log() == "APPROVE:ann REJECT:bo");
        CHECK(office.shown("assignee || ':' || status") == "ann:APPROVED bo:REJECTED cy:CANCELLED");
        CHECK(office.shown("comment", "flow_log", "action = 'REJECT'") == "太贵");
    }
    SECTION("nobody answers for another") {
        const std::string path = "/api/v1/tasks/" + office.task_of("bo");
        CHECK(office.as("cy", "POST", path + "/approve").status == 403);
        CHECK(office.as("admin", "POST", path + "/approve").status == 403);
        CHECK(office.as("cy", "POST", path + "/transfer", {{"to", "eve"}}).status == 403);
        CHECK(office.as("cy", "POST", "runtime/tasks/" + office.task_of("bo"), {{"action", "complete"}}).status == 403);
        CHECK(office.call("POST", "runtime/tasks/" + office.task_of("bo"), {{"action", "claim"}}).status == 409);
        CHECK(office.asked() == "bo cy");
    }
}

TEST_CASE("An or-sign passes on one approval, and fails only when all reject", "[approvals]") {
    Office office;
    office.open(line({approval("sign", "ann,bo,cy", "sluice:approval='any'")}));
    office.act("ann", "reject");
    CHECK(office.asked() == "bo cy");
    SECTION("one approves") {
        office.approve("cy");
        CHECK(office.status() == "SUCCESS");
    }
    SECTION("one accepts it, and so decides alone") {
        office.act("bo", "accept");
        CHECK(office.asked() == "bo");
        office.act("bo", "reject");
        CHECK(office.status() == "REJECTED");
    }
}

TEST_CASE("Approvers in turn are asked one after the other", "[approvals]") {
    Office office;
    office.hire("sam", "", "ann");
    office.hire("ann", "", "bo");
    office.hire("cy", "board");
    office.open(line({approval("sign", "manager(), manager(2), group(board), ann", "sluice:approval='sequence'")}));
    for (const char* user : {"ann", "bo", "cy"}) {
        CHECK(office.asked() == user);
        office.approve(user);
    }
    CHECK(office.status() == "SUCCESS");
}

TEST_CASE("A vote ends as soon as its result is certain", "[approvals]") {
    struct Vote {
        std::string rule, answers, result;
    };
    const Vote vote = GENERATE(
        Vote{"", "yyy", "SUCCESS"}, Vote{"", "nn", "REJECTED"}, Vote{"sluice:quorum='2'", "yny", "SUCCESS"},
        Vote{"sluice:quorum='2'", "nnn", "REJECTED"}, Vote{"sluice:quorum='50%'", "yy", "SUCCESS"},
        Vote{"sluice:quorum='51%'", "ynn", "REJECTED"}, Vote{"sluice:quorum='9'", "yyyy", "SUCCESS"},
        Vote{R"(sluice:weights='{"a": 4}')", "y", "SUCCESS"}, Vote{R"(sluice:weights='{"a": 3}')", "n", "REJECTED"});
    Office office;
    office.open(line({approval("vote", "a,b,c,d", "sluice:approval='vote' " + vote.rule)}));
    char voter = 'a';
    for (const char answer : vote.answers) {
        CHECK(office.status() == "RUNNING");
        office.act(std::string(1, voter++), answer == 'y' ? "approve" : "reject");
    }
    CHECK(office.status() == vote.result);
}

TEST_CASE("An empty list of approvers goes to the fallback", "[approvals]") {
    Office office;
    office.open(
        line({approval("one", "${nobody}", "sluice:fallback='ann'"), approval("two", "group(none), manager()")}),
        {{"nobody", Json::array()}});
    office.approve("ann");
    CHECK(office.asked() == "admin");
    CHECK(office.log() == "FALLBACK APPROVE:ann FALLBACK");
}

TEST_CASE("Flowable's completion approves, unless that very call rejects", "[approvals]") {
    Office office;
    office.open(line({approval("one", "ann", "sluice:onReject='one-fix'"),
                      approval("two", "bo", "sluice:rejectWhen='${score lt 3}'")}) +
                sequence({{"", "one", "one"}, "fix", {"", "one", "one"}}).xml);
    office.complete(office.instance, "one", {{"approved", false}});
    CHECK(office.open_tasks(office.instance) == "fix");
    office.complete(office.instance, "fix one");
    CHECK(office.open_tasks(office.instance) == "two");
    office.complete(office.instance, "two", {{"score", 2}});
    CHECK(office.status() == "REJECTED");
    CHECK(office.log() == "REJECT:admin COMPLETE:admin APPROVE:admin REJECT:admin");
}

TEST_CASE("Signers can be added before, after and beside, on any user task", "[approvals]") {
    const Part step = GENERATE(approval("sign", "ann"), node("userTask", "sign", "flowable:assignee='ann'"),
                               node("userTask", "sign", "flowable:assignee='ann'", times(1)),
                               node("userTask", "sign", "flowable:assignee='ann'", times(1, true)));
    Office office;
    office.open(line({step, approval("next", "zed")}));
    const auto add = [&](const std::string& by, const std::string& user, const std::string& position) {
        return office.act(by, "add-signer", {{"users", {user}}, {"position", position}});
    };
    CHECK(add("ann", "ann", "after") == 409);
    CHECK(add("ann", "bo", "sideways") == 400);
    add("ann", "dee", "parallel");
    add("ann", "cy", "after");
    add("ann", "bo", "before");
    add("dee", "eve", "parallel");
    CHECK(office.asked() == "bo dee eve");
    CHECK(office.act("eve", "remove-signer", {{"users", {"dee"}}}) == 403);
    CHECK(office.act("dee", "remove-signer", {{"users", {"eve"}}}) == 200);
    office.approve("bo");
    CHECK(office.asked() == "ann dee");
    office.approve("ann dee");
    CHECK(office.asked() == "cy");
    office.approve("cy");
    CHECK(office.asked() == "zed");
    CHECK(office.shown("count(*)", "flow_log", "action = 'APPROVE'") == "4");
}

TEST_CASE("Rejecting a plain task leaves it to a model that reads 'approved'", "[approvals]") {
    Office office;
    const Part review = node("userTask", "review", "flowable:assignee='ann'", times(2));
    office.open(line({review, branches("exclusive", {"pay", "mend"}, {"${approved}", "${!approved}"})}));
    office.approve("ann");
    const bool approves = GENERATE(true, false);
    office.act("ann", approves ? "approve" : "reject");
    CHECK(office.open_tasks(office.instance) == (approves ? "pay" : "mend"));

    office.open(line({review, "pay"}));
    office.act("ann", "reject");
    CHECK(office.status() == "REJECTED");
}

TEST_CASE("A mistake in an approval is refused at deployment", "[approvals]") {
    const auto [part, problem] = GENERATE(table<Part, std::string>(
        {{approval("a", "x", "sluice:approval='most'"), "all, any, sequence or vote"},
         {approval("a", "x", "sluice:quorum='2'"), "need sluice:approval=\"vote\""},
         {approval("a", "x", "sluice:approval='vote' sluice:quorum='120%'"), "up to 100%"},
         {approval("a", "x", "sluice:onReject='start-a'"), "names no sequence flow that leaves"},
         {approval("a", "x", "sluice:sla='4 hours'"), "such as PT4H"},
         {approval("a", "x", R"(sluice:slaLevels='[{"at": "50%"}]')"), "needs sluice:sla"},
         {node("serviceTask", "a", "flowable:expression='x' sluice:approvers='x'"), "belongs on a userTask"},
         {joined(R"({"type": "MIN", "count": 3})", {"a", "b"}), "from 1 to 2"},
         {joined(R"({"type": "TIMEOUT"})", {"a", "b"}), "needs hours"}}));
    CHECK_THAT(models::problems_in(models::model_of(line({part}))), has_text(problem));
}

}  // namespace sluice::testing
