#include "tests/expression/evaluate.h"
#include "tests/support/catch.h"

namespace sluice::bpmn {
namespace {

using testing::evaluate;

TEST_CASE("The functions on variables take a name, and tolerate a missing variable", "[expression]") {
    CHECK(evaluate("${vars:get(absent)}") == "null");
    CHECK(evaluate("${variables:getOrDefault('none', n)}") == "integer 6");
    CHECK(evaluate("${var:eq(n, 6.0)} ${var:ne(absent, 1)} ${var:lt(absent, 1)} ${var:gte(cost, 10)}") ==
          "string true false false true");
    CHECK(evaluate("${vars:contains(text, 'to', 'x')} ${vars:containsAny(text, 'to', 'x')}") == "string false true");
    CHECK(evaluate("${vars:empty(list)} ${vars:base64(template)}") == "string true JHtufQ==");
    CHECK_THROWS_WITH(evaluate("${true or vars:equals(n)}"), has_text("1 argument"));
}

TEST_CASE("Big numbers are exact unless they are told how to round", "[expression]") {
    CHECK(evaluate("${cost.divide(16)}") == "bigDecimal 0.625");
    CHECK(evaluate("${cost.divide(4, 0, 'HALF_EVEN')} ${cost.negate().divide(3, 1, 'FLOOR')}") == "string 2 -3.4");
    CHECK(evaluate("${cost.stripTrailingZeros()} ${cost.movePointRight(3)} ${vast['mod'](7)}") ==
          "string 1E+1 10000 2");
    CHECK_THROWS_WITH(evaluate("${cost.divide(3)}"), has_text("rounding mode"));
    CHECK_THROWS_WITH(evaluate("${cost.pow(999999999)}"), has_text("digits"));
}

TEST_CASE("Dates move by the calendar, within the years that can be stored", "[expression]") {
    CHECK(evaluate("${day.plusMonths(1)}") == "localDate 2028-02-29");
    CHECK(evaluate("${day.atTime(23, 30).plusHours(1).withSecond(5)}") == "localDateTime 2028-02-01T00:30:05");
    CHECK(evaluate("${day.dayOfWeek} ${day.month.value} ${epoch.year}") == "string MONDAY 1 70");
    CHECK(evaluate("${date:format(epoch.toInstant().minusMillis(1))}") == "string 1969-12-31T23:59:59.999Z");
    CHECK_THROWS_WITH(evaluate("${day.plusYears(9223372036854775807)}"), has_text("9999"));
    CHECK_THROWS_WITH(evaluate("${day.isBefore(epoch)}"), has_text("cannot compare"));
}

TEST_CASE("JSON answers both as a Jackson node and as a list or map", "[expression]") {
    CHECK(evaluate("${部件.get('name').asText()} ${部件.get('name').length()}") == "string bolt 4");
    CHECK(evaluate("${部件.at('/sizes/1').asInt()} ${部件.path('a').path('b').asInt(7)}") == "string 5 7");
    CHECK(evaluate("${部件.path('a')}") == "null");
    CHECK(evaluate("${部件.sizes.indexOf(5.5)} ${''.join('+', 部件.keySet())}") == "string 1 sizes+name");
    CHECK(evaluate("${部件.without('sizes').putArray('a').add(cost).add(none)}") == "json [10.0,null]");
    CHECK_THROWS_WITH(evaluate("${list.put('a', 1)}"), has_text("expected a JSON object"));
    CHECK_THROWS_WITH(evaluate("${list.remove(0)}"), has_text("not in a list of 0"));
}

}  // namespace
}  // namespace sluice::bpmn
