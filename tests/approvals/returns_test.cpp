#include "tests/approvals/office.h"

namespace sluice::testing {

using namespace std::chrono_literals;

TEST_CASE("A task can be returned to any step that has led to it", "[approvals]") {
    const bool plain = GENERATE(true, false);
    const auto step = [&](const std::string& id, const std::string& user) {
        return plain ? node("userTask", id, "flowable:assignee='" + user + "'") : approval(id, user);
    };
    Office office;
    office.open(line(
        {step("a", "ann"), branches("parallel", {sequence({step("b", "bo"), step("c", "cy")}), step("d", "dee")})}));
    office.complete(office.instance, "a");
    office.approve("bo dee");
    const Json targets = office.as("cy", "GET", "/api/v1/tasks/" + office.task_of("cy") + "/return-targets").json();
    CHECK(column(targets["targets"], "id") == "a b");
    CHECK(office.act("cy", "return", {{"target", "d"}}) == 409);
    const std::string first = plain ? "COMPLETE:admin" : "APPROVE:admin";

    SECTION("the previous one") {
        office.act("cy", "return", {{"target", "previous"}});
        CHECK(office.log() == first + " (APPROVE:bo) APPROVE:dee RETURN:cy");
        office.approve("bo cy");
    }
    SECTION("an earlier one") {
        office.act("cy", "return", {{"target", "a"}});
        CHECK(office.log() == "(" + first + ") (APPROVE:bo) (APPROVE:dee) RETURN:cy");
        office.approve("ann bo cy dee");
    }
    SECTION("the starter") {
        office.act("cy", "return", {{"target", "starter"}});
        CHECK(office.asked() == "sam");
        CHECK(office.act("sam", "reject") == 409);
        office.approve("sam ann bo cy dee");
    }
    CHECK(office.status() == "SUCCESS");
}

TEST_CASE("A withdrawal voids the past, and asks the starter again", "[approvals]") {
    Office office;
    office.open(line({approval("one", "ann"), approval("two", "bo,cy", "sluice:sla='PT4H'")}));
    office.approve("ann");
    office.wait(1h);
    CHECK(office.order("bo", "withdraw") == 403);
    CHECK(office.order("admin", "withdraw") == 403);
    CHECK(office.order("sam", "resubmit") == 409);

    SECTION("while the step in hand is untouched") {
        CHECK(office.order("sam", "withdraw", {{"reason", "wrong amount"}}) == 200);
        CHECK(office.status() == "WITHDRAWN");
        CHECK(office.asked() == "sam");
        CHECK(office.jobs(office.instance, "timer-jobs").empty());
        CHECK(office.shown("valid_flag", "flow_log", "action = 'APPROVE'") == "0");
        CHECK(office.order("sam", "withdraw") == 409);
        office.restart();
        GENERATE(true, false) ? void(office.order("sam", "resubmit")) : void(office.complete(office.instance, "start"));
        CHECK(office.status() == "RUNNING");
        office.approve("ann");
        office.wait(90min);
        CHECK(office.shown("action", "flow_log") == "APPROVE APPROVE RESUBMIT WITHDRAW");
    }
    SECTION("but not once it has an answer, or has ended") {
        office.approve("bo");
        CHECK(office.order("sam", "withdraw") == 409);
        office.approve("cy");
        CHECK(office.order("sam", "withdraw") == 409);
    }
}

TEST_CASE("A withdrawal goes to the starter's own first task, if the model has one", "[approvals]") {
    Office office;
    office.open(line({node("userTask", "apply", "flowable:assignee='sam'"),
                      node("userTask", "review", "flowable:assignee='ann'", times(2))}));
    CHECK(office.act("sam", "approve") == 200);
    office.order("sam", "withdraw");
    CHECK(office.open_tasks(office.instance) == "apply");
    CHECK(office.status() == "WITHDRAWN");
    office.order("sam", "resubmit", {{"variables", {{"amount", 5}}}});
    CHECK(office.variables(office.instance)["amount"] == 5);
    office.approve("ann");
    CHECK(office.order("sam", "withdraw") == 409);
}

TEST_CASE("A process can forbid withdrawing once anyone has approved", "[approvals]") {
    Office office;
    office.deploy_file(models::file_of(
        node("process", "p", "sluice:withdraw='untouched'", line({approval("one", "ann"), approval("two", "bo")}))
            .xml));
    office.submit();
    CHECK(office.order("sam", "withdraw") == 200);
    office.approve("sam ann");
    CHECK(office.order("sam", "withdraw") == 409);
}

TEST_CASE("An approval can be taken back until the next person acts", "[approvals]") {
    Office office;
    office.open(line({approval("one", "ann,bo"), approval("two", "cy,dee,eve", "sluice:approval='sequence'")}));
    const auto approve = [&](const std::string& user) {
        std::string id = office.task_of(user);
        office.approve(user);
        return id;
    };
    const auto take_back = [&](const std::string& user, const std::string& id) {
        return office.as(user, "POST", "/api/v1/tasks/" + id + "/take-back").status;
    };
    std::string anns = approve("ann");
    CHECK(take_back("bo", anns) == 403);
    CHECK(take_back("ann", anns) == 200);
    CHECK(take_back("ann", anns) == 409);

    anns = approve("ann");
    const std::string bos = approve("bo");
    CHECK(take_back("ann", anns) == 200);
    CHECK(office.asked() == "ann");
    CHECK(office.log() == "(APPROVE:ann) TAKE_BACK:ann (APPROVE:ann) APPROVE:bo TAKE_BACK:ann");

    office.approve("ann");
    const std::string cys = approve("cy");
    CHECK(take_back("bo", bos) == 409);
    const std::string dees = approve("dee");
    CHECK(take_back("cy", cys) == 409);
    CHECK(take_back("dee", dees) == 200);
    CHECK(office.asked() == "dee");

    office.act("dee", "return");
    CHECK(office.shown("count(*)", "flow_log", "action = 'APPROVE' and valid_flag = 1") == "0");
}

}  // namespace sluice::testing
