#include <malloc.h>

#include <future>

#include "bpmn/script/script.h"
#include "tests/expression/evaluate.h"
#include "tests/support/catch.h"

namespace sluice::bpmn {
namespace {

using namespace std::chrono_literals;
using testing::SampleNames;

constexpr ScriptLimits brief{.time = 100ms};
constexpr ScriptLimits small{.time = 1min, .memory = std::size_t{4} << 20};

std::string run(const std::string& source, Names& names, const ScriptLimits& limits = {}) {
    Script script("javascript", source);
    script.result_variable = "result";
    return testing::show(script.run(names, limits).result);
}

std::string run(const std::string& source, const ScriptLimits& limits = {}) {
    SampleNames names;
    return run(source, names, limits);
}

TEST_CASE("Numbers leave a script with the types that Flowable gives them", "[script]") {
    CHECK(run("1 + 2") == "integer 3");
    CHECK(run("n") == "integer 6");
    CHECK(run("n + 1") == "double 7.0");
    CHECK(run("n > 1 ? 20 : 30") == "integer 20");
    CHECK(run("0.5") == "double 0.5");
    SampleNames names;
    names.values["serial"] = Value::long_integer(9007199254740993);
    CHECK(run("serial", names) == "long 9007199254740993");
}

TEST_CASE("Texts, dates, objects and arrays cross in both directions", "[script]") {
    CHECK(run("text.length + text.slice(5) + '😀'") == "string 9😀or😀");
    CHECK(run("template") == "string ${n}");
    CHECK(run("new Date(epoch.getTime() + 1000)") == "date Thu Jan 01 00:00:01 UTC 1970");
    CHECK(run("({sizes: 部件.sizes.map(Math.ceil), none: none})") == R"(json {"sizes":[4,6],"none":null})");
    CHECK(run("typeof absent") == "string undefined");
    CHECK_THROWS_WITH(run("new Date(NaN)"), has_text("invalid"));
    CHECK_THROWS_WITH(run("var loop = {}; loop.self = loop"), has_text("cyclic"));
}

TEST_CASE("A script calls the methods that an expression can", "[script]") {
    CHECK(run("text.equalsIgnoreCase('TO BE😀OR')") == "boolean true");
    CHECK(run("cost.add(1).setScale(1)") == "bigDecimal 11.0");
    CHECK(run("cost * 2.25") == "double 22.5");
    CHECK(run("部件.get('name').asText() + 部件.path('none').isMissingNode()") == "string bolttrue");
    CHECK(run("部件.putObject('maker').put('id', 1); 部件.remove('sizes'); 部件") ==
          R"(json {"name":"bolt","maker":{"id":1}})");
    CHECK(run("var all = new java.util.ArrayList(); all.add('a'); print(all); all") == R"(json ["a"])");
}

TEST_CASE("A failing script names the cause and its line", "[script]") {
    CHECK_THROWS_WITH(run("1;\nabsent + 1"), has_text("'absent' undefined (line 2)"));
    CHECK_THROWS_WITH(run("1;\n\n)"), has_text("SyntaxError") && has_text("line 3"));
    CHECK_THROWS_WITH(run("Java.type('java.io.File')"), has_text("java.io.File is not available"));
    CHECK(run("try { cost.divide(0) } catch (error) { error.message }") == "string division by zero");
}

TEST_CASE("A script has no way out, and leaves nothing for the next", "[script]") {
    CHECK(run("[typeof require, typeof load, typeof Duktape, typeof engine].join()") ==
          "string undefined,undefined,undefined,undefined");
    run("Object.prototype.left = left = 1; null");
    CHECK(run("typeof left") == "string undefined");
}

TEST_CASE("A script that does not end is stopped, whatever it is doing", "[script]") {
    const std::string source =
        GENERATE("while (true) {}", "for (;;) { try { while (true) {} } catch (error) {} finally { continue } }",
                 "for (;;) try { /(a+)+b/.test('a'.repeat(60)) } catch (error) {}", "new Array(2e9).indexOf(1)",
                 "'a'.repeat(8e6).indexOf('a'.repeat(4e6) + 'b')", "({toJSON: function () { for (;;) {} }})",
                 "throw {toString: function () { for (;;) {} }}", "for (;;) text.isBlank()");
    CAPTURE(source);
    CHECK_THROWS_WITH(run(source, brief), has_text("ran for more than 100 ms"));
}

TEST_CASE("A script cannot exhaust memory or the stack", "[script]") {
    CHECK_THROWS_WITH(run("for (var s = 'x';;) try { s += s } catch (error) {}", small), has_text("4 MiB of memory"));
    CHECK_THROWS_WITH(run("for (var all = [];;) all.push({})", small), has_text("4 MiB of memory"));
    CHECK_THROWS_WITH(run("for (var s = 'x'.repeat(1e5);;) s.isBlank()", small), has_text("too much data"));
    CHECK_THROWS_WITH(run("function f() { f() } f()"), has_text("callstack limit"));
    CHECK_THROWS_WITH(run("var x = {toJSON: function () { return [JSON.stringify(x)] }}; x"),
                      has_text("nested too deeply") || has_text("C stack depth"));
    CHECK(run("for (var i = 0; i < 3e4; i++) { var a = {}; a.self = a } i", small) == "integer 30000");
}

TEST_CASE("A stopped script gives back its memory", "[script]") {
    const auto stop_one = [] { CHECK_THROWS(run("for (var all = [];;) all.push({})", small)); };
    stop_one();
    const std::size_t before = mallinfo2().uordblks;
    for (int round = 0; round < 5; ++round) stop_one();
    CHECK(mallinfo2().uordblks < before + small.memory / 4);
}

TEST_CASE("Stopping one script does not disturb another", "[script]") {
    auto endless = std::async(std::launch::async, [] { return run("while (true) {}", brief); });
    do {
        REQUIRE(run("n") == "integer 6");
    } while (endless.wait_for(1ms) != std::future_status::ready);
    CHECK_THROWS_WITH(endless.get(), has_text("was stopped"));
}

TEST_CASE("An exception that restarts a command passes through a script's catch and finally", "[script]") {
    struct Restart {};
    struct Restarting : Object {
        Value property(std::string_view /*name*/) override { throw Restart(); }
        Value call(std::string_view /*method*/, std::span<const Value> /*arguments*/) override { throw Restart(); }
    } object;
    SampleNames names;
    names.values["engine"] = Value::object(object);
    CHECK_THROWS_AS(run("(function () { try { [1].map(function () { engine.id }) } finally { return 1 } })()", names),
                    Restart);
}

}  // namespace
}  // namespace sluice::bpmn
