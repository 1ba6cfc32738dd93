/// The six faults that hand-built approval engines most often have.
#include <future>

#include "tests/approvals/office.h"

namespace sluice::testing {

using namespace std::chrono_literals;

TEST_CASE("A rejected path never leaves a join waiting", "[approvals]") {
    const Part paths = branches(
        "parallel", {approval("a", "ann", "sluice:onReject='a-out'"), approval("b", "bo"), approval("c", "cy")});
    Office office;
    SECTION("when it leads to an end") {
        office.open(line({paths}) + node("endEvent", "out").xml + models::flow_of("a", "out"));
        office.approve("bo");
        office.act("ann", "reject");
        CHECK(office.has_ended(office.instance));
    }
    SECTION("when it leads back before the fork") {
        office.open(line({approval("out", "fay"), paths}) + models::flow_of("a", "out"));
        office.approve("fay bo");
        office.act("ann", "reject");
        CHECK(office.asked() == "fay");
        if (GENERATE(true, false)) {
            office.order("admin", "rewind", {{"target", "a"}});
            CHECK(office.asked() == "ann cy");
        } else {
            office.approve("fay bo");
        }
        office.approve("ann cy");
        CHECK(office.status() == "SUCCESS");
    }
    SECTION("when it has no flow of its own") {
        office.open(line({paths}) + node("endEvent", "out").xml + models::flow_of("a", "out"));
        office.act("bo", "reject");
        CHECK(office.status() == "REJECTED");
    }
}

TEST_CASE("Fifty approvers at once, on two nodes, with signers added meanwhile, give one result", "[approvals]") {
    Office office;
    TestServer second(office, Executor::Off);
    Json approvers;
    for (int number = 0; number < 50; ++number) approvers.push_back(fmt::format("u{}", number));
    office.open(line({approval("sign", "${approvers}"), "next"}), {{"approvers", approvers}});

    const auto sign = [instance = office.instance](Client client, const std::string& user, const std::string& guest) {
        const auto act = [&](const std::string& who, const std::string& verb, const Json& body) {
            const std::string id = client.rows("runtime/tasks?assignee=" + who).at(0)["id"];
            return client.call("POST", "/api/v1/tasks/" + id + "/" + verb, body, {{"Sluice-On-Behalf-Of", who}})
                       .status == 200;
        };
        return (guest.empty() || act(user, "add-signer", {{"users", {guest}}, {"position", "parallel"}})) &&
               act(user, "approve", Json::object()) && (guest.empty() || act(guest, "approve", Json::object()));
    };
    std::vector<std::future<bool>> signing;
    for (const std::string user : approvers) {
        const Client& node = signing.size() % 2 == 0 ? static_cast<Client&>(office) : second;
        signing.push_back(
            std::async(std::launch::async, sign, node, user, signing.size() % 5 == 0 ? user + "guest" : ""));
    }
    for (auto& each : signing) CHECK(each.get());
    CHECK(office.open_tasks(office.instance) == "next");
    CHECK(office.shown("count(distinct operator) || '/' || count(*)", "flow_log", "action = 'APPROVE'") == "60/60");
    CHECK(office.shown("count(*)", "flow_log", "action = 'ADD_SIGNER'") == "10");
    CHECK(office.shown("count(distinct co_sign_completed) || '/' || max(co_sign_total)") == "60/60");
}

TEST_CASE("No approval from before a withdrawal counts afterwards", "[approvals]") {
    Office office;
    office.open(line({approval("one", "ann,bo"), approval("two", "cy")}));
    office.approve("ann bo");
    office.order("sam", "withdraw");
    office.approve("sam ann");
    CHECK(office.asked() == "bo");
    CHECK(office.log() == "(APPROVE:ann) (APPROVE:bo) WITHDRAW:sam RESUBMIT:sam APPROVE:ann");

    office.order("admin", "rewind", {{"target", "one"}});
    office.order("admin", "cancel");
    CHECK_THAT(office.log(), has_text("(APPROVE:ann) MOVE:admin CANCEL:admin"));
}

TEST_CASE("An SLA that ran out while the server was down fires at its next start, once", "[approvals]") {
    Office office;
    office.open(line({approval("sign", "ann", "sluice:sla='PT1H'")}));
    office.clock->advance(3h);
    const TestServer first(office, Executor::On);
    const TestServer second(office, Executor::On);
    CHECK(eventually(
        [&] { return office.jobs(office.instance, "timer-jobs").empty() && office.jobs(office.instance).empty(); }));
    CHECK(office.shown("action", "flow_log") == "ALERT ESCALATE REMIND");
    CHECK(office.asked() == "admin ann");
}

TEST_CASE("A transfer on one node takes the right away on every node", "[approvals]") {
    Office office;
    TestServer second(office, Executor::Off);
    office.open(line({approval("sign", "ann")}));
    const std::string task = "/api/v1/tasks/" + office.task_of("ann");
    office.act("ann", "accept");
    CHECK(second.call("POST", task + "/transfer", {{"to", "bo"}}, {{"Sluice-On-Behalf-Of", "ann"}}).status == 200);
    CHECK(office.as("ann", "POST", task + "/approve").status == 403);
    office.approve("bo");
    CHECK(office.log() == "ACCEPT:ann TRANSFER:ann APPROVE:bo");
}

TEST_CASE("An amount that a form sent as text is routed as a number, and a wrong one is refused", "[approvals]") {
    Office office;
    office.deploy(line({branches("exclusive", {"small", "large"}, {"$.amount &lt; 50000", "$.amount &gt;= 50000"})}));
    office.submit({{"amount", "9000"}});
    CHECK(office.open_tasks(office.instance) == "small");
    CHECK_THROWS_WITH(office.submit({{"amount", "nine thousand"}}), has_text("$.amount"));
    CHECK_THROWS_WITH(office.submit(), has_text("$.amount"));
}

}  // namespace sluice::testing
