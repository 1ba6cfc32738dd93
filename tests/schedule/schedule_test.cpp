#include "bpmn/schedule/schedule.h"

#include <vector>

#include "tests/support/catch.h"

namespace sluice::bpmn {
namespace {

using Times = std::vector<std::string>;

Time at(std::string_view text) { return parse_time(text).value(); }

/// A Thursday.
Time today() { return at("2030-01-31T10:00"); }

/// Up to `most` firings, each run when it falls due.
Times firings(std::string_view cycle, std::size_t most = 5) {
    Times times;
    for (auto firing = first_firing(cycle, today()); firing && times.size() < most;
         firing = next_firing(*firing, firing->due)) {
        times.push_back(format_time(firing->due).substr(0, 16));
    }
    return times;
}

TEST_CASE("A duration is added by the calendar", "[schedule]") {
    CHECK(add_duration(today(), "P1M") == at("2030-02-28T10:00"));
    CHECK(add_duration(today(), " P1Y1M1W1DT1H1M1.25S ") == at("2031-03-08T11:01:01.250"));
    CHECK(add_duration(today(), "PT0,5H") == at("2030-01-31T10:30"));
    CHECK_THROWS_WITH(add_duration(today(), "P99999999999999999999D"), has_text("year 9999"));
    CHECK_THROWS_WITH(add_duration(today(), "P99999999999999999999Y"), has_text("year 9999"));
}

TEST_CASE("A malformed duration is quoted in its error", "[schedule]") {
    const std::string text = GENERATE("", "P", "PT", "P1DT", "P1H", "PT1D", "PTH", "P1D1Y", "P0.5M", "-PT1H", "5m");
    CHECK_THROWS_WITH(add_duration(today(), text), has_text("'" + text + "'"));
}

TEST_CASE("A date may be partial, or a duration from now", "[schedule]") {
    CHECK(resolve_date("2081-03", today()) == at("2081-03-01"));
    CHECK(resolve_date("P1D", today()) == at("2030-02-01T10:00"));
    CHECK_THROWS_WITH(resolve_date("soon", today()), has_text("'soon'"));
}

TEST_CASE("A repeating interval fires as often as it says, within its end", "[schedule]") {
    CHECK(first_firing("R2/PT1H", today())->repeat == "R2/2030-01-31T10:00:00.000Z/PT1H");
    CHECK(firings("R2/PT1H") == Times{"2030-01-31T11:00", "2030-01-31T12:00"});
    CHECK(firings("R2/2031-01-31/P1M") == Times{"2031-01-31T00:00", "2031-02-28T00:00"});
    CHECK(firings("R/PT1H/2030-01-31T12:30") == Times{"2030-01-31T11:00", "2030-01-31T12:00"});
    CHECK(firings("R5/2031-01-01/2031-01-03") == Times{"2031-01-01T00:00", "2031-01-03T00:00"});
    CHECK(firings("R3/PT1H/2020-01-01").empty());
}

TEST_CASE("Missed slots are skipped", "[schedule]") {
    CHECK(first_firing("R/0001-01-01/PT0.001S", today())->due == today() + Duration(1));
    CHECK(firings("R2/2030-01-31T08:30/PT1H") == Times{"2030-01-31T10:30", "2030-01-31T11:30"});
    CHECK(firings("R2/2020-01-01T00:30/PT1H") == Times{"2030-01-31T10:00", "2030-01-31T10:30"});
    CHECK(next_firing(*first_firing("R/P1D", today()), at("2040-06-01T12:00"))->due == at("2040-06-02T10:00"));
}

TEST_CASE("A period of zero needs a limit", "[schedule]") {
    CHECK(firings("R2/PT0S") == Times{"2030-01-31T10:00", "2030-01-31T10:00"});
    CHECK_THROWS_WITH(firings("R/PT0S"), has_text("longer than zero"));
}

TEST_CASE("Cron fields take lists, steps, names and ranges that wrap", "[schedule]") {
    CHECK(firings("0 0/25 * * * ?", 3) == Times{"2030-01-31T10:25", "2030-01-31T10:50", "2030-01-31T11:00"});
    CHECK(firings("0 0 9 ? * sat-MON", 4) ==
          Times{"2030-02-02T09:00", "2030-02-03T09:00", "2030-02-04T09:00", "2030-02-09T09:00"});
    CHECK(firings("0 0 0 1 JAN,7 ? 2035") == Times{"2035-01-01T00:00", "2035-07-01T00:00"});
    CHECK(first_firing("/20 * * * * ?", today() + Duration(1))->due == at("2030-01-31T10:00:20"));
    CHECK(firings("0 0 0 30 2 ?").empty());
}

TEST_CASE("Cron finds last days, nearest workdays and numbered weekdays", "[schedule]") {
    CHECK(firings("0 0 0 L-1 * ?", 2) == Times{"2030-02-27T00:00", "2030-03-30T00:00"});
    CHECK(firings("0 0 0 LW 3 ?", 1) == Times{"2030-03-29T00:00"});
    CHECK(firings("0 0 0 1W 6,9 ?", 2) == Times{"2030-06-03T00:00", "2030-09-02T00:00"});
    CHECK(firings("0 0 0 ? * 6L", 1) == Times{"2030-02-22T00:00"});
    CHECK(firings("0 0 0 ? * FRI#5", 1) == Times{"2030-03-29T00:00"});
}

TEST_CASE("A malformed cycle is refused with the part at fault", "[schedule]") {
    CHECK_THROWS_WITH(firings("0 0 * * *"), has_text("6 or 7 fields"));
    CHECK_THROWS_WITH(firings("0 0 0 * * *"), has_text("must be '?'"));
    CHECK_THROWS_WITH(firings("0 0 24 * * ?"), has_text("the hour must be from 0 to 23"));
    CHECK_THROWS_WITH(firings("Rx/PT1H"), has_text("'Rx/PT1H'"));
}

TEST_CASE("A retry cycle gives the attempts in all, and without R the first is the last", "[schedule]") {
    CHECK(retry_cycle("R5/PT7M", today()).attempts == 5);
    CHECK(retry_cycle("R5/PT7M", today()).next == at("2030-01-31T10:07"));
    CHECK(retry_cycle("R2/PT0S", today()).next == today());
    CHECK(retry_cycle("PT7M", today()).attempts == 1);
}

}  // namespace
}  // namespace sluice::bpmn
