#include "bpmn/value/json.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "tests/support/catch.h"

namespace sluice {
namespace {

std::string round_trip(const std::string& text) { return to_text(parse_json(text)); }

TEST_CASE("JSON keeps the order of its keys and every digit of its numbers", "[json]") {
    const std::string text =
        R"({"z":[1,-2,2.5,true,null,{}],"a":"é","n":18446744073709551615,"big":-123456789012345678901234567890,)"
        R"("fine":0.1234567890123456789012345})";
    CHECK(round_trip(text) == text);
    CHECK(round_trip("[ 1.10 , 1e10, 0.30000000000000004 ]") == "[1.1,1.0E10,0.30000000000000004]");
    CHECK(parse_json("0.30000000000000004").is_number());
}

TEST_CASE("A repeated key keeps its first place and its last value, in small and large objects", "[json]") {
    const int others = GENERATE(1, 100000);
    std::string members;
    for (int i = 0; i < others; ++i) members += ",\"k" + std::to_string(i) + "\":{\"v\":0}";
    CHECK(round_trip("{\"a\":1" + members + ",\"a\":2}") == "{\"a\":2" + members + "}");
}

TEST_CASE("Bad or too deeply nested JSON is refused with the cause", "[json]") {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
    CHECK(round_trip(nested(max_json_depth)) == nested(max_json_depth));
    CHECK_THROWS_WITH(parse_json(nested(max_json_depth + 1)), has_text("nested more than"));
    CHECK_THROWS_WITH(parse_json("{\"a\":\n tru}"), has_text("line 2"));
    CHECK_THROWS_WITH(parse_json(""), has_text("Invalid JSON"));
    CHECK_THROWS_WITH(parse_json("{} 1"), has_text("Invalid JSON"));
}

TEST_CASE("The writer places commas, whatever the texts end in", "[json]") {
    JsonWriter out;
    out.begin_object().field("a:", "[").field("n", 7).field("none", std::optional<int>()).key("list").begin_array();
    out.value(true).begin_object().end_object().raw("[]").value(Time()).end_array().end_object();
    CHECK(out.take() == R"({"a:":"[","n":7,"none":null,"list":[true,{},[],"1970-01-01T00:00:00.000Z"]})");
}

TEST_CASE("The writer gives valid JSON for any bytes and any double", "[json]") {
    CHECK(JsonWriter().value("\"\\\n\x1f 世\xff").take() == "\"\\\"\\\\\\n\\u001F 世\uFFFD\"");
    CHECK(JsonWriter().value(2.0).take() == "2.0");
    CHECK(JsonWriter().value(-std::numeric_limits<double>::infinity()).take() == "\"-Infinity\"");
    CHECK(JsonWriter().value(std::numeric_limits<std::int64_t>::min()).take() == "-9223372036854775808");
}

}  // namespace
}  // namespace sluice
