#include "bpmn/value/value.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "tests/support/catch.h"

namespace sluice {
namespace {

Value untyped(std::string_view json) { return Value::of_json(parse_json(json)); }

/// What a client reads back after sending `json` with a declared type.
std::string echo(std::string_view type, std::string_view json) {
    JsonWriter out;
    Value::of_json(parse_json(json), type_named(type)).write(out);
    return out.take();
}

TEST_CASE("A value with no declared type takes the narrowest that fits", "[value]") {
    CHECK(untyped("2147483647").type() == Type::Integer);
    CHECK(untyped("2147483648").type() == Type::Long);
    CHECK(untyped("9223372036854775808").type() == Type::BigInteger);
    CHECK(untyped("-99999999999999999999").type() == Type::BigInteger);
    CHECK(untyped("3.14159265358979323846264") == Value::real(3.141592653589793));
    CHECK(untyped(R"("2030-05-06")").type() == Type::String);
    CHECK(untyped("[]").type() == Type::Json);
}

TEST_CASE("Declared types are read back in Flowable's forms", "[value]") {
    CHECK(echo("integer", "1.9") == "1");
    CHECK(echo("double", "1") == "1.0");
    CHECK(echo("bigInteger", R"("+012")") == R"("12")");
    CHECK(echo("bigDecimal", R"("1e-9")") == R"("0.000000001")");
    CHECK(echo("bigDecimal", "0.1") == R"("0.1")");
    CHECK(echo("bigDecimal", "1234567890.123456789012") == R"("1234567890.123456789012")");
    CHECK(echo("date", R"("2081-03-04T13:06:07+08:00")") == R"("2081-03-04T05:06:07Z")");
    CHECK(echo("date", R"("2081-03-04T05:06:07.12Z")") == R"("2081-03-04T05:06:07.120Z")");
    CHECK(echo("localDate", R"("1960-02-29")") == R"("1960-02-29")");
    CHECK(echo("localDateTime", R"("2081-03-04T05:06:00")") == R"("2081-03-04T05:06")");
    CHECK(echo("uuid", R"("123E4567-E89B-12D3-A456-426614174000")") == R"("123e4567-e89b-12d3-a456-426614174000")");
    CHECK(echo("json", R"({"b": 1, "a": []})") == R"({"b":1,"a":[]})");
    CHECK(echo("long", "null") == "null");
}

TEST_CASE("A value that does not fit its declared type is refused", "[value]") {
    CHECK_THROWS_WITH(echo("short", "32768"), has_text("16 bits"));
    CHECK_THROWS_WITH(echo("integer", "2147483648"), has_text("32 bits"));
    CHECK_THROWS_WITH(echo("long", "1e19"), has_text("64 bits"));
    CHECK_THROWS_WITH(echo("integer", R"("1")"), has_text("a number"));
    CHECK_THROWS_WITH(echo("string", "1"), has_text("a string"));
    CHECK_THROWS_WITH(echo("bigDecimal", R"("1e999999999")"), has_text("at most 4000 digits"));
    CHECK_THROWS_WITH(echo("localDateTime", R"("2081-03-04T05:06:07Z")"), has_text("localDateTime"));
    CHECK_THROWS_WITH(echo("binary", R"("AA==")"), has_text("multipart"));
    CHECK_THROWS_WITH(echo("Integer", "1"), has_text("'Integer'"));
}

TEST_CASE("An element of a list outlives the list, and equals the same JSON from elsewhere", "[value]") {
    const Value element = untyped(R"([1, [2, {"a": 3}]])").at(1);
    CHECK(element.is_list());
    CHECK(element.size() == 2);
    CHECK(element.at(0) == Value::integer(2));
    CHECK(element.at(1) == untyped(R"({"a":3})"));
}

TEST_CASE("Values become text as in Java", "[value]") {
    CHECK(Value::real(9999999).to_string() == "9999999.0");
    CHECK(Value::real(1e7).to_string() == "1.0E7");
    CHECK(Value::real(-1.5e-4).to_string() == "-1.5E-4");
    CHECK(Value::date(Time()).to_string() == "Thu Jan 01 00:00:00 UTC 1970");
}

}  // namespace
}  // namespace sluice
