#include "bpmn/schedule/schedule.h"
#include "tests/support/engine.h"

namespace sluice::testing {
namespace {

using bpmn::Zone;

// In 2030, New York's clocks skip from 02:00 to 03:00 on 10 March, and go back from 02:00 to 01:00 on 3 November.
Zone new_york() { return Zone::named("America/New_York"); }

/// Month, day and time in UTC.
std::string shown(Time time) { return format_time(time).substr(5, 11); }

std::string due(std::string_view text, std::string_view now, const Zone& zone = new_york()) {
    return shown(bpmn::resolve_date(text, parse_time(now).value(), zone));
}

Names firings(std::string_view cycle, std::string_view now, std::size_t count = 3) {
    Names times;
    for (auto firing = bpmn::first_firing(cycle, parse_time(now).value(), new_york()); firing && times.size() < count;
         firing = bpmn::next_firing(*firing, firing->due, new_york())) {
        times.push_back(shown(firing->due));
    }
    return times;
}

std::string zoned_timer(const std::string& zone, const std::string& cycle) {
    return fmt::format("<timerEventDefinition sluice:timeZone='{}'><timeCycle>{}</timeCycle></timerEventDefinition>",
                       zone, cycle);
}

TEST_CASE("A date without an offset is read in the timer's zone", "[zone]") {
    CHECK(due("2030-07-01T09:00", "2030-01-01") == "07-01T13:00");
    CHECK(due("2030-07-01T09:00Z", "2030-01-01") == "07-01T09:00");
    CHECK(due("2030-07-01", "2030-01-01", Zone::named("+05:30")) == "06-30T18:30");
    CHECK(due("2030-03-10T02:30", "2030-01-01") == "03-10T07:30");
    CHECK(due("2030-11-03T01:30", "2030-01-01") == "11-03T05:30");
}

TEST_CASE("Days follow the wall clock, and hours do not", "[zone]") {
    CHECK(due("P1D", "2030-03-09T14:00") == "03-10T13:00");
    CHECK(due("PT24H", "2030-03-09T14:00") == "03-10T14:00");
    CHECK(due("P1M", "2030-01-31T20:00", Zone::named("Asia/Shanghai")) == "02-28T20:00");
    CHECK(firings("R/2030-03-09T09:00/PT24H", "2030-03-01", 2) == Names{"03-09T14:00", "03-10T14:00"});
}

TEST_CASE("A daily cycle fires once on the days that the clocks change, and keeps its time", "[zone]") {
    const Names spring{"03-09T07:30", "03-10T07:30", "03-11T06:30"};
    CHECK(firings("R/2030-03-09T02:30/P1D", "2030-03-09") == spring);
    CHECK(firings("0 30 2 * * ?", "2030-03-09") == spring);
    const Names autumn{"11-02T05:30", "11-03T05:30", "11-04T06:30"};
    CHECK(firings("R/2030-11-02T01:30/P1D", "2030-11-02") == autumn);
    CHECK(firings("0 30 1 * * ?", "2030-11-02") == autumn);
}

TEST_CASE("A cron cycle for every hour keeps its pace when the clocks change", "[zone]") {
    CHECK(firings("0 0/30 * * * ?", "2030-11-03T05:10", 4) ==
          Names{"11-03T05:30", "11-03T06:00", "11-03T06:30", "11-03T07:00"});
    CHECK(firings("0 0/30 * * * ?", "2030-03-10T06:10") == Names{"03-10T06:30", "03-10T07:00", "03-10T07:30"});
}

TEST_CASE("Only the name of a zone is one", "[zone]") {
    const std::string name = GENERATE("Asia/Atlantis", "../zoneinfo/UTC", "localtime", "+25:00", "T08");
    CHECK_THROWS_WITH(Zone::named(name), has_text("expected a time zone"));
}

TEST_CASE("A timer keeps its zone for later firings, whatever becomes of the variable", "[zone]") {
    TestServer server;
    server.deploy(line({"work"}) + boundary("work", zoned_timer("${zone}", "0 0 9 * * ?"), "remind", false));
    const std::string instance = server.start({{"zone", "Asia/Shanghai"}});
    CHECK_THAT(column(server.jobs(instance, "timer-jobs"), "dueDate"), has_text("T01:00:00"));
    server.put("runtime/process-instances/" + instance + "/variables", rest_variables({{"zone", "UTC"}}));
    server.restart();
    server.fire(instance, "remindevent");
    CHECK_THAT(column(server.jobs(instance, "timer-jobs"), "dueDate"), has_text("T01:00:00"));
}

TEST_CASE("A start timer takes a zone, and an unknown one is refused at deployment", "[zone]") {
    TestServer server;
    const auto model = [](const std::string& zone) {
        return sequence({node("startEvent", "s", "", zoned_timer(zone, "0 0 9 * * ?")), "a"}).xml;
    };
    CHECK_THROWS_WITH(server.deploy(model("Asia/Atlantis")), has_text("Asia/Atlantis") && has_text("line"));
    server.deploy(model("Asia/Tokyo"));
    CHECK_THAT(column(server.rows("management/timer-jobs"), "dueDate"), has_text("T00:00:00"));
}

}  // namespace
}  // namespace sluice::testing
