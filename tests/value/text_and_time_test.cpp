#include "bpmn/value/text.h"
#include "bpmn/value/time.h"
#include "tests/support/catch.h"

namespace sluice {
namespace {

std::string reformatted(std::string_view text) {
    const std::optional<Time> time = parse_time(text);
    return time ? format_time(*time) : "refused";
}

TEST_CASE("A time may leave out its trailing parts, and have any form of offset", "[time]") {
    CHECK(reformatted("2030-05-06") == "2030-05-06T00:00:00.000Z");
    CHECK(reformatted("2030-05-06T04") == "2030-05-06T04:00:00.000Z");
    CHECK(reformatted("2030-05-06T04:30+08") == "2030-05-05T20:30:00.000Z");
    CHECK(reformatted("2030-05-06T04:30:01.5-0130") == "2030-05-06T06:00:01.500Z");
    CHECK(reformatted("1969-12-31T23:59:59.999999999Z") == "1969-12-31T23:59:59.999Z");
}

TEST_CASE("A text that names no real moment is refused", "[time]") {
    CHECK(reformatted(GENERATE("", "soon", "2030-02-29", "2030-00-01", "2030-5-6", "2030-05-06T", "2030-05-06T24:00",
                               "2030-05-06T04:30:00.", "2030-05-06T04:30Zx", "2030-05-06T04+8")) == "refused");
}

TEST_CASE("Even the largest time is written as Java writes it", "[time]") {
    CHECK(format_time(Time::max()) == "+292278994-08-17T07:12:55.807Z");
    CHECK(reformatted("0001-01-01") == "0001-01-01T00:00:00.000Z");
}

TEST_CASE("Text is measured and cut by characters, not bytes", "[text]") {
    CHECK(utf16_length("a😀世") == 4);
    CHECK(abbreviate("一二三四五", 5) == "一二三四五");
    CHECK(abbreviate("一二三四五六", 5) == "一二...");
    CHECK(to_upper("straße") == "STRASSE");
    CHECK(to_lower("ÉI") == "éi");
}

TEST_CASE("Bytes that are not text are found and replaced", "[text]") {
    CHECK(is_utf8("世界"));
    CHECK_FALSE(is_utf8("\xED\xA0\x80"));
    CHECK(printable(std::string("a\0b\xE4\xB8", 5)) == "a\uFFFDb\uFFFD\uFFFD");
}

TEST_CASE("Splitting trims the parts and drops the empty ones", "[text]") {
    CHECK(split(" ann, bo ,,\n", ',') == std::vector<std::string>{"ann", "bo"});
}

}  // namespace
}  // namespace sluice
