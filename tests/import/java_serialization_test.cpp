#include "compat/importer/java_serialization.h"

#include "runtime/store/postgres/query.h"
#include "tests/import/java_streams.h"
#include "tests/support/catch.h"

namespace sluice::testing {
namespace {

using importer::read_serialized;
using namespace std::string_literals;

std::string four_bytes(std::int32_t number) {
    std::string bytes;
    runtime::store::append(bytes, number);
    return bytes;
}

/// Arrays of objects within each other. Each holds the next, and then refers to it `repeats` more times.
std::string nested_arrays(int depth, int repeats) {
    constexpr int first_handle = 0x7E0000;
    const std::string described = "\x72\x00\x13[Ljava.lang.Object;"s + std::string(8, '\0') + "\x02\x00\x00\x78\x70"s;
    std::string stream = "\xAC\xED\x00\x05"s;
    for (int level = 0; level < depth; ++level) {
        stream += '\x75' + (level == 0 ? described : '\x71' + four_bytes(first_handle));
        stream += four_bytes(level + 1 < depth ? 1 + repeats : 0);
    }
    for (int level = depth; level > 1; --level) {
        for (int repeat = 0; repeat < repeats; ++repeat) stream += '\x71' + four_bytes(first_handle + level);
    }
    return stream;
}

TEST_CASE("Serialized strings and numbers become values of their own types", "[import][java]") {
    CHECK(read_serialized(java::text) == Value::string("é张\0😀"s));
    CHECK(read_serialized(java::long_five) == Value::long_integer(5));
    CHECK(read_serialized(java::float_tenth) == Value::real(0.1));
    CHECK(read_serialized(java::big_decimal) == Value::of_text(Type::BigDecimal, "-12345678901234567890123.50"));
}

TEST_CASE("Serialized collections become JSON in their own order", "[import][java]") {
    CHECK(read_serialized(java::mixed_list).value().text() == R"(["a",1,2.5,null,true,"a"])");
    CHECK(read_serialized(java::linked_map).value().text() == R"({"z":["x"],"a":[1,2]})");
    CHECK(read_serialized(java::other_collections).value().text() ==
          R"([["i"],{"k":"v"},["r"],["a","b"],{"t":"u"},["v"],[],{"s":"m"},["n"]])");
}

TEST_CASE("A stream stays opaque if JSON would lose any of it", "[import][java]") {
    CHECK(!read_serialized(java::list_of_a_date));
    CHECK(!read_serialized(java::map_with_number_keys));
    CHECK(!read_serialized(java::list_in_itself));
    CHECK(!read_serialized(java::list_of_nan));
    CHECK(!read_serialized(java::text + java::text));
}

TEST_CASE("A stream that is too deep, or would grow too large, stays opaque", "[import][java]") {
    CHECK(read_serialized(nested_arrays(3, 1)).value().text() == "[[[],[]],[[],[]]]");
    CHECK(!read_serialized(nested_arrays(100'000, 0)));
    CHECK(!read_serialized(nested_arrays(60, 9)));
}

TEST_CASE("A damaged stream is never an error", "[import][java]") {
    for (const std::string& whole : {java::linked_map, java::big_decimal}) {
        for (std::size_t at = 0; at < whole.size(); ++at) {
            CHECK(!read_serialized(whole.substr(0, at)));
            for (const char byte : {'\x00', '\x7F', '\xFF'})
                CHECK_NOTHROW(read_serialized(std::string(whole).replace(at, 1, 1, byte)));
        }
    }
}

}  // namespace
}  // namespace sluice::testing
