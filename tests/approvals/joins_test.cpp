#include "tests/approvals/office.h"

namespace sluice::testing {

using namespace std::chrono_literals;
namespace {

const std::string two = R"({"type": "MIN", "count": 2})";
const std::string one = R"({"type": "MIN", "count": 1})";
const std::string hour = R"({"type": "TIMEOUT", "hours": 1})";

std::vector<Part> three_paths() {
    return {approval("a", "ann"), approval("b", "bo"),
            sub_process("s", {approval("c0", "cal"), approval("c", "cy", "sluice:sla='PT9H'")})};
}

}  // namespace

TEST_CASE("A MIN join goes on with enough paths, and skips the rest", "[approvals]") {
    Office office;
    office.open(line({joined(two, three_paths()), approval("after", "zed")}));
    office.approve("cal ann");

    SECTION("the losers go with their tasks and timers") {
        office.approve("bo");
        CHECK(office.asked() == "zed");
        CHECK(office.jobs(office.instance, "timer-jobs").empty());
        CHECK(office.status("c") == "SKIPPED");
        CHECK(office.shown("node_id || ':' || fork_source || ':' || path_status", "flow_task",
                           "fork_source is not null") ==
              "a:fork:COMPLETED b:fork:COMPLETED c0:fork:COMPLETED c:fork:SKIPPED");
        CHECK(office.shown("count(distinct parallel_group)") == "1");
        CHECK(office.shown("join_condition ->> 'count'", "flow_task", "node_id = 'a'") == "2");
    }
    SECTION("a rejection ends only its path, until the join cannot be met") {
        office.act("cy", "reject");
        CHECK(office.asked() == "bo");
        office.act("bo", "reject");
        CHECK(office.status() == "REJECTED");
    }
    SECTION("a rewind into a winning path brings the losers back") {
        office.approve("bo");
        CHECK(office.order("admin", "rewind", {{"target", "c0"}}) == 409);
        CHECK(office.order("admin", "rewind", {{"target", "a"}}) == 200);
        CHECK(office.asked() == "ann cal");
        office.approve("cal cy");
        CHECK(office.asked() == "zed");
    }
    SECTION("a rejected path does not count after a rewind, and can be rewound itself") {
        office.act("cy", "reject");
        office.approve("bo");
        office.order("admin", "rewind", {{"target", "a"}});
        CHECK(office.asked() == "ann");
        office.order("admin", "rewind", {{"target", "c"}});
        CHECK(office.asked() == "ann cy");
        office.approve("cy");
        CHECK(office.asked() == "zed");
    }
}

TEST_CASE("A TIMEOUT join waits for all, but no longer than its time from the fork", "[approvals]") {
    Office office;
    office.open(line({approval("first", "fay"), joined(hour, three_paths()), approval("after", "zed")}));
    office.approve("fay ann");
    office.wait(50min);
    SECTION("the time runs out") {
        office.wait(11min);
        CHECK(office.asked() == "zed");
        CHECK(office.status("b") == "TIMEOUT");
        CHECK(office.shown("assignee", "flow_task", "path_status = 'TIMEOUT'") == "bo cal");
    }
    SECTION("every path has had its say") {
        office.act("cal", "reject");
        office.approve("bo");
        CHECK(office.asked() == "zed");
        CHECK(office.jobs(office.instance, "timer-jobs").empty());
    }
    SECTION("passing the fork again starts the clock again") {
        office.order("admin", "rewind", {{"target", "fork"}});
        office.wait(50min);
        CHECK(office.asked() == "ann bo cal");
    }
    SECTION("a suspension does not count") {
        office.order("admin", "suspend");
        office.wait(5h);
        office.order("admin", "resume");
        office.wait(9min);
        CHECK(office.asked() == "bo cal");
        office.wait(2min);
        CHECK(office.asked() == "zed");
    }
}

TEST_CASE("Join policies nest, and hold in every round of a loop", "[approvals]") {
    Office office;
    const Part both = branches("parallel", {approval("a", "ann"), approval("b", "bo")}, {}, "inner");
    office.open(line({node("exclusiveGateway", "again"), joined(one, {both, approval("c", "cy")}),
                      approval("check", "zed", "sluice:onReject='check-again'")}) +
                models::flow_of("check", "again"));
    for (int round = 0; round < 3; ++round) {
        CHECK(office.asked() == "ann bo cy");
        office.approve("ann");
        office.act("bo", round == 1 ? "reject" : "approve");
        if (round == 1) office.approve("cy");
        CHECK(office.asked() == "zed");
        office.act("zed", round < 2 ? "reject" : "approve");
    }
    CHECK(office.status() == "SUCCESS");
    CHECK(office.shown("count(distinct parallel_group)", "flow_task", "node_id = 'c'") == "3");
}

}  // namespace sluice::testing
