#include "cli/settings/calendars.h"
#include "tests/approvals/office.h"

namespace sluice::testing {

using namespace std::chrono_literals;

TEST_CASE("An SLA reminds at half, escalates at its end, and alerts at double", "[approvals]") {
    Office office;
    office.hire("ann", "", "boss");
    office.hire("bo", "", "boss");
    office.open(line({approval("sign", "ann,bo,cy", "sluice:sla='PT4H'"), "next"}));
    office.approve("cy");
    office.wait(119min);
    CHECK(office.log() == "APPROVE:cy");
    office.wait(2min);
    CHECK(office.shown("targets", "flow_log", "action = 'REMIND'") == "{ann,bo}");

    office.order("admin", "suspend", {{"reason", "no parts"}});
    CHECK(office.shown("status", "flow_task", "end_time is null") == "ON_HOLD ON_HOLD");
    CHECK(office.act("ann", "approve") == 409);
    office.wait(48h);
    office.order("admin", "resume");
    office.wait(118min);
    CHECK(office.asked() == "ann bo");
    office.wait(2min);
    CHECK(office.shown("assignee || ':' || status", "flow_task", "end_time is null") ==
          "ann:OVERDUE bo:OVERDUE boss:PENDING");
    office.wait(4h);
    CHECK(office.log() == "APPROVE:cy REMIND SUSPEND:admin RESUME:admin ESCALATE ALERT");

    office.approve(GENERATE("boss", "ann bo", "ann boss"));
    CHECK(office.open_tasks(office.instance) == "next");
}

TEST_CASE("A level can decide for those who are late", "[approvals]") {
    const auto [action, status] = GENERATE(
        table<std::string, std::string>({{"approve", "SUCCESS"}, {"reject", "REJECTED"}, {"terminate", "TERMINATED"}}));
    Office office;
    office.open(line(
        {approval("sign", "ann,bo,cy",
                  R"(sluice:approval='sequence' sluice:slaLevels='[{"at": "PT1H", "action": ")" + action + "\"}]'")}));
    office.wait(50min);
    office.approve("ann");
    office.wait(50min);
    CHECK(office.asked() == "bo");
    office.wait(11min);
    CHECK(office.asked() == (action == "approve" ? "cy" : ""));
    office.wait(61min);
    CHECK(office.status() == status);
}

TEST_CASE("A working calendar skips nights, weekends and holidays, and counts make-up days", "[approvals]") {
    cli::ScratchFolder folder;
    const auto read = [&](const std::string& text) {
        return cli::read_calendars(folder.write("calendars.toml", text));
    };
    const std::string file =
        "[cn]\r\nzone = 'Asia/Shanghai'\r\nhours = ['09:00-12:00', '13:00-18:00']\r\n"
        "holidays = ['2040-10-01/2040-10-07']\r\nworkdays = [2040-09-30]\r\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : file) wide += {letter, '\0'};
    const bpmn::Calendar calendar = read(GENERATE_COPY(as<std::string>(), file, "\xEF\xBB\xBF" + file, wide)).at("cn");

    const auto at = [](const std::string& text) { return parse_time("2040-" + text + "+08:00").value_or(Time()); };
    const Time friday = at("09-28T17:00");
    CHECK(calendar.after(friday, "PT1H") == at("09-28T18:00"));
    CHECK(calendar.after(friday, "PT5H") == at("09-30T14:00"));
    CHECK(calendar.after(friday, "P2D") == at("10-08T17:00"));
    CHECK(calendar.after(friday, "P1W") == at("10-11T17:00"));
    CHECK(calendar.between(friday, at("10-08T10:00")) == 10h);
    CHECK_THROWS_WITH(read("[x]\nzone = 'UTC'\nhours = ['18:00-09:00']"), has_text("calendars.toml:3: hours"));

    Office office(Executor::Off, [&](cli::Settings& settings) { settings.approvals.calendars["cn"] = calendar; });
    office.clock->advance(friday - office.clock->now());
    office.open(line({approval("sign", "ann", "sluice:sla='PT4H' sluice:calendar='cn'")}));
    office.wait(24h);
    CHECK(office.log().empty());
    office.wait(18h);
    CHECK(office.log() == "REMIND");
}

TEST_CASE("A termination is told to the endCallback until it has rolled back", "[approvals]") {
    std::atomic<int> refusals = 2;
    const MockService erp([&](const api::Request&) { return api::Response::empty(refusals-- > 0 ? 503 : 200); });
    Office office;
    office.deploy_file(models::file_of(
        node("process", "p", "sluice:endCallback='" + erp.url() + "'", line({approval("sign", "ann")})).xml));
    office.submit({{"amount", 7}});
    office.approve("ann");
    office.submit({{"amount", 8}});
    office.order("admin", "terminate", {{"reason", "违规"}});
    CHECK(office.status() == "TERMINATED");
    CHECK(office.shown("comment || targets::text", "flow_log") == "违规{ann,sam}");
    CHECK(office.shown("status") == "CANCELLED");

    office.restart();
    office.run_jobs();
    for (int round = 0; round < 3; ++round) office.wait(1h);
    const std::vector<api::Request> requests = erp.requests();
    REQUIRE(requests.size() == 3);
    CHECK(requests[0].header("Idempotency-Key") == requests[2].header("Idempotency-Key"));
    const Json body = parse_json(requests[2].body);
    CHECK(body["status"] == "TERMINATED");
    CHECK(body["reason"] == "违规");
    CHECK(body["variables"]["amount"] == 8);

    refusals = 100;
    office.submit();
    office.act("ann", "reject");
    office.run_jobs();
    for (int round = 0; round < 12; ++round) office.wait(2h);
    CHECK(office.rows("management/deadletter-jobs").size() == 1);
}

TEST_CASE("A model can suspend itself until a message comes, or terminate itself", "[approvals]") {
    Office office;
    office.deploy(
        line({approval("sign", "ann",
                       "sluice:terminateWhen='${banned}' sluice:suspendWhen='${!inStock}' sluice:resumeOn='arrived'"
                       " sluice:reason='Part ${part}'")}));
    office.submit({{"banned", true}, {"part", "X"}});
    CHECK(office.status() == "TERMINATED");

    office.submit({{"banned", false}, {"inStock", false}, {"part", "Y"}});
    const Json held = office.get("/api/v1/instances/" + office.instance + "/timeline");
    CHECK(held["status"] == "SUSPENDED");
    CHECK(held["reason"] == "Part Y");
    CHECK(held["resumeOn"] == "arrived");
    office.post("/api/v1/messages",
                {{"name", "arrived"}, {"correlationKey", "order-1"}, {"variables", {{"inStock", true}}}});
    office.run_jobs();
    CHECK(office.asked() == "ann");
    CHECK(office.log() == "SUSPEND RESUME:admin");
    CHECK(office.rows("runtime/event-subscriptions").empty());
}

}  // namespace sluice::testing
