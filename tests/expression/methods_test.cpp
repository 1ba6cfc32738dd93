#include "tests/expression/evaluate.h"
#include "tests/support/catch.h"

namespace sluice::bpmn {
namespace {

using testing::evaluate;

TEST_CASE("Positions in a string count UTF-16 units", "[expression]") {
    CHECK(evaluate("${text.length()}") == "integer 9");
    CHECK(evaluate("${text.indexOf('o', 2)}") == "integer 7");
    CHECK(evaluate("${text.lastIndexOf('o')} ${text.lastIndexOf('o', 6)} ${text.lastIndexOf('x')}") == "string 7 1 -1");
    CHECK(evaluate("${text.substring(5, 8)}") == "string 😀o");
    CHECK(evaluate("${text.startsWith('or', 7)}") == "boolean true");
    CHECK_THROWS_WITH(evaluate("${text.substring(10)}"), has_text("length 9"));
}

TEST_CASE("Arguments are converted as JUEL converts them", "[expression]") {
    CHECK(evaluate("${'a'.concat(n)}") == "string a6");
    CHECK(evaluate("${'abc'.substring('1', 2.9)}") == "string b");
    CHECK(evaluate("${'6'.equals(n)}") == "boolean false");
    CHECK_THROWS_WITH(evaluate("${'a'.concat(none)}"), has_text("found null"));
    CHECK_THROWS_WITH(evaluate("${'a'.concat()}"), has_text("0 arguments"));
}

TEST_CASE("Replacing follows Java, also for empty matches and groups", "[expression]") {
    CHECK(evaluate("${'a.世'.replace('.', '$')}") == "string a$世");
    CHECK(evaluate("${'a世'.replace('', '-')}") == "string -a-世-");
    CHECK(evaluate("${'世bb'.replaceAll('b*', '-')}") == "string -世--");
    CHECK(evaluate("${'a1 b2'.replaceFirst('(?<letter>[a-z])([0-9])', '$20${letter}')}") == "string 10a b2");
    CHECK(evaluate(R"(${'世界'.matches('[\\u4e00-\\u9fa5]+')})") == "boolean true");
    CHECK_THROWS_WITH(evaluate("${'ab'.matches('a(?=b)')}"), has_text("regular expression"));
    CHECK_THROWS_WITH(evaluate("${'a'.replaceAll('a', '$1')}"), has_text("no group"));
}

TEST_CASE("Splitting drops empty parts at the end unless it has a limit", "[expression]") {
    CHECK(evaluate("${',a,,'.split(',')}") == R"(json ["","a"])");
    CHECK(evaluate("${',a,,'.split(',', -1)}") == R"(json ["","a","",""])");
    CHECK(evaluate("${'a,b,c'.split(',', 2)}") == R"(json ["a","b,c"])");
    CHECK(evaluate("${''.split(',')}") == R"(json [""])");
}

TEST_CASE("Formatting pads, groups and rounds half up", "[expression]") {
    CHECK(evaluate("${'%-3s|%03d|%,d|%.1f|%2$x%%'.formatted('a', n, -1234567, 0.25)}") ==
          "string a  |006|-1,234,567|0.3|6%");
    CHECK_THROWS_WITH(evaluate("${'%d'.formatted(cost)}"), has_text("cannot format"));
    CHECK_THROWS_WITH(evaluate("${'%s %s'.formatted(n)}"), has_text("argument 2"));
}

TEST_CASE("JSON has the methods of a list or a map", "[expression]") {
    CHECK(evaluate("${部件.size()} ${list.isEmpty()} ${部件.get('sizes').get(0)}") == "string 2 true 4");
    CHECK(evaluate("${部件.sizes.contains(4)} ${部件.sizes.contains('4')}") == "string true false");
    CHECK(evaluate("${部件.containsKey('name')} ${部件.containsKey('bolt')}") == "string true false");
}

}  // namespace
}  // namespace sluice::bpmn
