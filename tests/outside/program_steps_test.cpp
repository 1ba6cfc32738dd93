#include <algorithm>

#include "tests/outside/steps.h"
#include "tests/slurm/cluster.h"

namespace sluice::testing {
namespace {

struct Workshop : Desk, TestServer {
    explicit Workshop(int max_commands = 32)
        : TestServer(Executor::On, [=](cli::Settings& settings) {
              settings.commands["sh"] = {"sh", "-c"};
              settings.max_commands = max_commands;
          }) {}

    [[nodiscard]] long runs() const { return std::ranges::count(read("runs"), '\n'); }

    /// The XML of the report's text.
    std::string report() {
        return shell(
            fmt::format("python3 -m zipfile -e \"$(cat {0}where)/../../../report/\"*/output/report.docx {0}docx"
                        " && cat {0}docx/word/document.xml",
                        path()));
    }
};

const std::string leave_result = R"(echo '{"mass": 1.5}' > $SLUICE_OUTPUT_DIR/result.json)";

TEST_CASE("A program's result.json becomes its step's result, and its outputs reach the next", "[outside]") {
    Workshop shop;
    const bool calls_back = GENERATE(true, false);
    begin_run(shop,
              {step("weigh", "command", shop.script(leave_result), calls_back),
               step("use", "command", shop.script("cp $SLUICE_INPUT_DIR/result.json $0", {{"inputPattern", ".*"}})),
               "after"});
    REQUIRE(reaches(shop, "after", "WAITING_USER"));
    CHECK(attempts(*shop.database, "weigh", "result_json") == R"({"mass":1.5})");
    CHECK(shop.read("result.json") == "{\"mass\": 1.5}\n");
}

TEST_CASE("An unusable result.json fails its step", "[outside]") {
    Workshop shop;
    const std::string making =
        GENERATE("echo '{' >", "echo 1 > $0/secret; ln -s $0/secret", "mkfifo", "truncate -s 5M");
    begin_run(shop, {step("weigh", "command", shop.script(making + " $SLUICE_OUTPUT_DIR/result.json"), true)});
    CHECK_THAT(job_failure(*shop.database), has_text("The result.json of 'weigh' is unusable"));
}

TEST_CASE("The log of a program that failed is recorded on its attempt", "[outside]") {
    Workshop shop;
    begin_run(shop, {step("solve", "command", shop.script("echo diverged; exit 3"), GENERATE(true, false))});
    CHECK_THAT(job_failure(*shop.database), has_text("status 3"));
    CHECK(shell("cat " + attempts(*shop.database, "solve", "log_path")) == "diverged");
}

TEST_CASE("Programs past the limit wait their turn, across a restart, unless they are cancelled", "[outside]") {
    Workshop shop(2);
    shop.deploy(line({step("solve", "command", shop.script(gated + "; " + leave_result), true)}));
    Names instances;
    for (int i = 0; i < 5; ++i) {
        instances.push_back(shop.start());
        REQUIRE(eventually([&] { return shop.jobs(instances.back()).empty(); }));
    }
    REQUIRE(eventually([&] { return shop.runs() >= 2; }));
    shop.restart();
    shop.post("/api/v1/instances/" + instances.back() + "/cancel");
    instances.pop_back();
    REQUIRE(eventually([&] { return shop.rows("management/jobs").empty(); }));
    CHECK(shop.runs() == 2);

    shop.write("go");
    for (const std::string& instance : instances) CHECK(eventually([&] { return shop.has_ended(instance); }));
    CHECK(shop.runs() == 4);
}

TEST_CASE("Steps that wait for their programs leave room for other calls to the outside", "[outside]") {
    constexpr int steps = 270;
    Workshop shop(4);
    const MockService service;
    shop.deploy(line({step("solve", "command", shop.script(gated))}),
                process("other", {http_task("call", service.url(), async)}));
    for (int i = 0; i < steps; ++i) shop.start();
    const std::string other = shop.start(Json::object(), "other");
    CHECK(eventually([&] { return shop.has_ended(other); }));
    CHECK(shop.runs() <= 4);

    shop.write("go");
    for (long done = 0; done < steps; done = shop.runs()) REQUIRE(eventually([&] { return shop.runs() > done; }));
    CHECK(eventually([&] { return shop.rows("runtime/process-instances").empty(); }));
    CHECK(shop.runs() == steps);
}

TEST_CASE("A report has the run's parameters, results and images, whatever they hold", "[outside]") {
    Workshop shop;
    const bool chinese = GENERATE(true, false);
    const std::string draw = R"sh(cd $SLUICE_OUTPUT_DIR; pwd -P > $0/where; echo no > broken.png
        /usr/bin/python3 -c "from PIL import Image; Image.new('RGB', (9, 9)).save('stress.png')")sh";
    begin_run(shop,
              {step("solve", "command", shop.script(leave_result + ";" + draw)),
               step("report", "report", {{"inputPattern", ".*"}, {"language", chinese ? "zh" : "en"}}, chinese)},
              {{"solve", {{"材料", "steel\x01\x1b <b>&"}}}});
    REQUIRE(reaches(shop, "report", "SUCCESS"));
    const std::string text = shop.report();
    CHECK_THAT(text, has_text("材料") && has_text("steel &lt;b&gt;&amp;") && has_text(">mass<") && has_text(">1.5<"));
    CHECK_THAT(text, has_text("<pic:pic") && has_text(chinese ? "无法读取图片 broken.png" : "broken.png could not"));
    CHECK_THAT(text, has_text(chinese ? "完成" : "Succeeded"));
}

TEST_CASE("A listed program writes the report in place of the shipped one", "[outside]") {
    Workshop shop;
    begin_run(shop, {step("solve", "command", shop.script(leave_result)),
                     step("report", "report", shop.script("cat > $0/given"))});
    REQUIRE(reaches(shop, "report", "SUCCESS"));
    CHECK(parse_json(shop.read("given"))["run"]["nodes"][0]["result"]["mass"] == 1.5);
}

}  // namespace
}  // namespace sluice::testing
