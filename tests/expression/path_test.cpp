#include "bpmn/error.h"
#include "bpmn/expression/path/condition.h"
#include "tests/expression/evaluate.h"
#include "tests/support/catch.h"

namespace sluice::bpmn::testing {
namespace {

/// `true`, `false`, or the message of the refusal.
std::string decide(const std::string& source) {
    SampleNames names;
    names.values.insert({
        {"amount", Value::string(" 9000 ")},
        {"limit", Value::string("50000")},
        {"rating", Value::real(4.6)},
        {"blank", Value::string("")},
        {"ticked", Value::string("true")},
        {"title", Value::string("[urgent] SP-12")},
        {"when", Value::string("2028-01-31 08:00:00+08:00")},
        {"tags", Value::string(R"(["ab", "c"])")},
        {"form", Value::string(R"({"名 称": "危险品", "empty": null, "lines": [{"price": 5}, {"price": "120.5"}]})")},
    });
    const Expression condition = path_condition(source);
    try {
        return condition.evaluate(names).to_string();
    } catch (const Error& error) {
        CHECK(error.fault() == Fault::Invalid);
        const std::string message = error.what();
        return message.substr(message.find(source) + source.size() + 2);
    }
}

void check_all(const std::string& expected, std::initializer_list<const char*> sources) {
    for (const char* source : sources) {
        CAPTURE(source);
        CHECK(decide(source) == expected);
    }
}

TEST_CASE("Numbers and dates in a path condition compare by value, also when they came as text", "[paths]") {
    check_all("true",
              {"$.amount < 50000", "$.amount < $.limit", "$.amount == 9e3", "$.rating ≥ 4.6", "$.rating≤4.6",
               "$.n ≠ -6", "$.cost == 10", "$.vast < 100000000000000000000.1", "$.n / 10 == 0.6",
               "$.n - 1 - 2 * 2 == 1", "$.when == $.day", "$.epoch < '1970-01-02'", "$.when < '2028-01-31T00:01Z'"});
    check_all("false", {"$.rating > 4.6", "$.limit == '050000'", "$.amount >= 50000"});
}

TEST_CASE("A path reaches nested fields, elements and JSON that came as text", "[paths]") {
    check_all("true", {"$.部件.sizes[1] == 5.5", "$['部件'].sizes[-2] == 4", "$.form['名 称'] == \"危险品\"",
                       "$.form.empty == null", "5 in $.form.lines[*].price", "$.form.lines[*].price.sum() == 125.5",
                       "$.form.lines[?(@.price > 100)]", "$.form.lines[?(@.price < $.n)].length() == 1",
                       "$[?(@.n == 6 && @.ticked)]", "$.部件.sizes.max() > $.部件.sizes.min()", "'bolt' in $.部件.*"});
    check_all("false", {"$.form.lines[?(@.price > 200)]", "$.n == null"});
}

TEST_CASE("A path condition tests membership, texts and existence", "[paths]") {
    check_all("true", {"$.n in [5, '6']", "$.n nin [1.5]", "$.n not in []", "'c' in $.tags", "$.tags contains 'ab'",
                       "$.title contains 'SP'", "$.tags anyof ['c', 'z']", "$.tags subsetof ['c', 'z', 'ab']",
                       "$.tags noneof ['z']", "$.tags size 2", "$.title startsWith '[u'", "$.title endsWith '12'",
                       R"($.title =~ /.*sp-\d+/i)", R"($.title=~/\d$/)", "exists($.none)", "$.nope exists false",
                       "$.list empty true", "empty $.blank", "$.ticked == true"});
    check_all("false", {"$.tags contains 'a'", "$.title =~ /SP/", "exists($.n.deeper[3])", "$.form.lines[2] exists"});
}

TEST_CASE("And binds more tightly than or, and neither looks further than it must", "[paths]") {
    check_all("true", {"$.n == 6 or $.n == 1 and $.nope", "not $.n == 1", "!($.n < 1 || $.n > 9) && $.ticked"});
    check_all("false", {"($.n == 6 or $.n == 1) and not $.ticked", "exists($.nope) and $.nope > 1"});
}

TEST_CASE("A missing field or a wrong type is an error that names the path", "[paths]") {
    CHECK(decide("$.nope != 1") == "$.nope is missing");
    CHECK(decide("$.form.lines[2].price > 1") == "$.form.lines[2] is missing");
    CHECK(decide("$.form.lines[?(@.cost > 1)]") == "$.form.lines[0].cost is missing");
    CHECK(decide("$.blank < 5") == "cannot compare $.blank (string '') with 5");
    CHECK(decide("$.none == 'a'") == "cannot compare $.none (null) with string 'a'");
    for (const char* source : {"$.title < 'z'", "$.title", "not $.title", "$.title.x == 1", "'a' in $.title",
                               "$.title in [1, 2]", "$.title == false", "$.title + 1 > 0", "$.title < $.day"}) {
        CHECK_THAT(decide(source), has_text("$.title (string '[urgent] SP-12')"));
    }
}

TEST_CASE("Bad syntax in a path condition is refused with its place", "[paths]") {
    for (const char* source :
         {"$.a = 1", "$.a <", "$.a == urgent", "$. == 1", "$[0] == 1", "$..a", "$.a in [1 2]", "$.a =~ /(/",
          "$.a =~ /a", "$.a[*].b > 1", "$.a.avg() > 1", "1 < $.a < 2", "@.a or $.a", "$.a[1", "exists(1) or $.a"}) {
        CAPTURE(source);
        CHECK_THROWS_WITH(path_condition(source), has_text("syntax error at character"));
    }
    CHECK_THROWS_WITH(path_condition(std::string(10'000, '(') + "$.a"), has_text("nested more than"));
    CHECK_FALSE(is_path_condition("${price == '$.50'}"));
}

}  // namespace
}  // namespace sluice::bpmn::testing
