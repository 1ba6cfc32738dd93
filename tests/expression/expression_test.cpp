#include "bpmn/error.h"
#include "bpmn/expression/bounds.h"
#include "bpmn/expression/coerce.h"
#include "tests/expression/evaluate.h"
#include "tests/support/catch.h"

namespace sluice::bpmn {
namespace {

using testing::evaluate;

std::string repeated(const std::string& text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

TEST_CASE("A lone expression keeps its type, and anything else is joined into a string", "[expression]") {
    CHECK(evaluate(" #{n} ") == "integer 6");
    CHECK(evaluate("${n}'${none}${n / 2}") == "string 6'3.0");
    CHECK(evaluate(R"(\${n} a\b)") == R"(string ${n} a\b)");
    CHECK(evaluate("=${template}") == "string =${n}");
    CHECK(evaluate(" ") == "null");
}

TEST_CASE("The literal prefix ends at the first expression, even a malformed one", "[expression]") {
    CHECK(Expression("http://host/${a +").literal_prefix() == "http://host/");
    CHECK_FALSE(Expression("http://host/${a +").is_literal());
    CHECK(Expression(R"(a\${b})").is_literal());
}

TEST_CASE("Operators bind as in JUEL, and skip what they do not need", "[expression]") {
    CHECK(evaluate("${20 - 2 * 3 - -n mod 4}") == "long 16");
    CHECK(evaluate("${true or false and 1 + 1 > 2 == true}") == "boolean true");
    CHECK(evaluate("${false && missing || n lt 7}") == "boolean true");
    CHECK(evaluate("${n > 9 ? missing : n > 3 ? 'some' : missing}") == "string some");
    CHECK(evaluate("${none.a[missing].b(missing)}") == "null");
}

TEST_CASE("Arithmetic works in the widest type of its operands", "[expression]") {
    CHECK(evaluate("${n + '2'}") == "long 8");
    CHECK(evaluate("${n + '2.'}") == "double 8.0");
    CHECK(evaluate("${none / none}") == "long 0");
    CHECK(evaluate("${9223372036854775807 * 2}") == "long -2");
    CHECK(evaluate("${(-9223372036854775807 - 1) % -1}") == "long 0");
    CHECK(evaluate("${-cost / n}") == "bigDecimal -1.67");
    CHECK(evaluate("${vast - 0.25}") == "bigDecimal 99999999999999999999.75");
    CHECK(evaluate("${-vast % 7}") == "bigInteger -2");
    CHECK_THROWS_WITH(evaluate("${cost / 0}"), has_text("division by zero"));
    CHECK_THROWS_WITH(evaluate("${'a' + 'b'}"), has_text("cannot convert string"));
}

TEST_CASE("Comparisons convert both sides, and null is neither more nor less", "[expression]") {
    CHECK(evaluate("${cost == 10 && '06' == n && 'TRUE' == true && '10' < '9'}") == "boolean true");
    CHECK(evaluate("${none < 1 || none >= 1 || none == ''}") == "boolean false");
    CHECK(evaluate("${none <= null && epoch >= epoch}") == "boolean true");
    CHECK_THROWS_WITH(evaluate("${epoch < true}"), has_text("cannot order"));
    CHECK_THROWS_WITH(evaluate("${n ? 1 : 2}"), has_text("to a boolean"));
}

TEST_CASE("JSON leaves become plain values, and what is missing is null", "[expression]") {
    CHECK(evaluate("${部件.sizes[-1]}") == "double 5.5");
    CHECK(evaluate("${部件['sizes']}") == "json [4,5.5]");
    CHECK(evaluate("${部件.sizes[2]}") == "null");
    CHECK(evaluate("${empty 部件.colour && empty list && not empty 部件}") == "boolean true");
}

TEST_CASE("Mistakes are reported on evaluation, with the source and the cause", "[expression]") {
    CHECK_THROWS_WITH(evaluate("${empty x}"),
                      "Unknown property used in expression: ${empty x}: no variable is named 'x'");
    CHECK_THROWS_WITH(evaluate("${n = 1}"), has_text("character 5: expected an operator or '}', found '='"));
    CHECK_THROWS_WITH(evaluate("${true ? 1 : empty n}"), has_text("in brackets"));
    CHECK_THROWS_WITH(evaluate("${n}#{n}"), has_text("cannot be mixed"));
    CHECK_THROWS_WITH(evaluate("${'open}"), has_text("never closed"));
    CHECK_THROWS_WITH(evaluate("${true or my:total(n)}"), has_text("unknown function 'my:total'"));
    CHECK_THROWS_WITH(evaluate("${text.getClass()}"), has_text("no method 'getClass'"));
}

TEST_CASE("Chains may have any length, but nesting and results are bounded", "[expression]") {
    constexpr int links = 20000;
    CHECK(evaluate("${0" + repeated(" + 1", links) + "}") == "long 20000");
    CHECK(evaluate("${'a'" + repeated(".trim()", links) + "}") == "string a");
    CHECK(evaluate("${" + repeated("false ? 0 : ", links) + "1}") == "long 1");
    CHECK(evaluate("${" + repeated("(", max_expression_depth) + "1" + repeated(")", max_expression_depth) + "}") ==
          "long 1");
    for (const char* opening : {"(", "-", "n[", "true ? ", "n.f("}) {
        CHECK_THROWS_WITH(evaluate("${" + repeated(opening, links) + "1}"), has_text("nested more than"));
    }
    CHECK_THROWS_WITH(evaluate("${vast" + repeated(" * vast", 300) + "}"), has_text("more than 4000 digits"));
    CHECK_THROWS_WITH(evaluate("${text.repeat(2000000000)}"), has_text("longer than"));
    CHECK_THROWS_WITH(evaluate("${text.repeat(99999).repeat(20)" + repeated(".trim()", 20) + "}"), has_text("in all"));
}

TEST_CASE("An engine object answers for itself, and its other faults pass through", "[expression]") {
    struct Doubler : Object {
        Value property(std::string_view name) override { fail(Fault::Conflict, "{} is busy", name); }
        Value call(std::string_view /*method*/, std::span<const Value> arguments) override {
            return Value::long_integer(2 * to_long(arguments[0]));
        }
    } doubler;
    testing::SampleNames names;
    names.values["it"] = Value::object(doubler);

    CHECK(Expression("${it.twice('21')}").evaluate(names) == Value::long_integer(42));
    CHECK_THROWS_WITH(Expression("${it.twice(true)}").evaluate(names), has_text("${it.twice(true)}: cannot convert"));
    CHECK_THROWS_WITH(Expression("${it.owner}").evaluate(names), "owner is busy");
}

}  // namespace
}  // namespace sluice::bpmn
