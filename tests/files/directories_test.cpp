#include <sys/stat.h>

#include <filesystem>
#include <string>

#include "files/run_directory.h"
#include "tests/files/study.h"

namespace sluice::testing {
namespace {

namespace fs = std::filesystem;

ino_t inode_of(const fs::path& path) {
    struct stat status {};
    REQUIRE(::stat(path.c_str(), &status) == 0);
    return status.st_ino;
}

TEST_CASE("Each attempt starts empty, out of a straggler's reach, and one earlier output is kept", "[files]") {
    Study study;
    study.begin(line({local_step("solve")}));
    const fs::path stable = study.path() / "root/run/solve_output";
    const Json first = study.waiting("solve");
    const fs::path first_output = study.output_of("solve");
    study.write(first_output / "result.dat", "first");
    CHECK(content_of(stable / "result.dat") == "first");

    study.fail_and_retry("solve");
    study.write(first_output / "late.dat", "straggler");
    const std::string stale = "?asyncTaskId=" + first["asyncTaskId"].get<std::string>();
    CHECK(study.send("PUT", Study::at("solve", "output/late.dat" + stale), "straggler").status == 409);
    CHECK(fs::is_empty(stable));
    CHECK(study.names("solve", "output").empty());
    CHECK(content_of(first_output / "result.dat") == "first");

    study.store("solve", "output/result.dat", "second");
    const fs::path second_output = study.output_of("solve");
    CHECK(content_of(stable / "result.dat") == "second");
    study.fail_and_retry("solve");
    CHECK_FALSE(fs::exists(first_output));
    CHECK(content_of(second_output / "result.dat") == "second");
}

TEST_CASE("An output that is uploaded before the submission has run belongs to that attempt", "[files]") {
    Study study;
    study.deploy(line({local_step("solve")}));
    study.start({{"runId", "run"}});
    study.store("solve", "output/early.dat", "early");
    study.run_jobs();
    CHECK(content_of(study.output_of("solve") / "early.dat") == "early");
}

TEST_CASE("A node takes its uploads and the matching outputs of the tasks that were passed before it", "[files]") {
    Study study;
    study.begin(line({local_step("first"),
                      branches("exclusive", {local_step("taken"), local_step("other")}, {"${true}", "${false}"}),
                      local_step("solve", R"(.*\.inp)"), local_step("plain")}));
    study.store("other", "output/never.inp", "not passed");
    study.store("solve", "input/own.txt", "uploaded");
    study.store("solve", "input/both.inp", "uploaded");
    study.finish("first", {"far.inp"});
    const Names outputs{"mesh.inp", "mesh.inp.bak", "parts/rib.inp", "both.inp"};
    for (const std::string& name : outputs) study.store("taken", "output/" + name, "taken");

    const std::string expected = "both.inp<upload mesh.inp<taken own.txt<upload parts/rib.inp<taken";
    CHECK(study.preview("solve") == expected);
    study.finish("taken");
    CHECK(study.preview("solve") == expected);
    const fs::path input = study.input_of("solve");
    CHECK(std::distance(fs::recursive_directory_iterator(input), {}) == 5);
    CHECK(content_of(input / "both.inp") == "uploaded");
    CHECK(content_of(input / "parts/rib.inp") == "taken");
    CHECK(study.read("solve", "input/mesh.inp") == "taken");
    CHECK(study.send("DELETE", Study::at("solve", "input/mesh.inp")).status == 409);

    study.finish("solve", {"result.inp"});
    CHECK(study.preview("plain").empty());
}

TEST_CASE("Outputs of one name are told apart by their source and their round", "[files]") {
    Study study;
    study.begin(
        line({branches("parallel", {local_step("left"), local_step("right"), local_step("sweep", "", "", times(2))}),
              local_step("report", ".*")}));
    study.finish("left", {"result.dat", "left.png"});
    study.finish("right", {"result.dat"});
    CHECK(study.send("GET", Study::at("sweep", "output")).status == 400);
    study.store("sweep", "output/result.dat?round=0", "zero");
    study.store("sweep", "output/result.dat?round=1", "one");
    study.finish("sweep");
    study.finish("sweep");

    CHECK(study.preview("report") ==
          "left.png<left left/result.dat<left right/result.dat<right "
          "sweep/0/result.dat<sweep sweep/1/result.dat<sweep");
    CHECK(content_of(study.input_of("report") / "sweep/1/result.dat") == "one");
}

TEST_CASE("Files pass into and out of sub-processes and called processes", "[files]") {
    Study study;
    study.begin(line({local_step("mesh"), sub_process("box", {local_step("inner", ".*")}),
                      node("callActivity", "call", "calledElement='callee'"), local_step("report", ".*")}),
                Json::object(), process("callee", {local_step("solve", ".*")}));
    study.finish("mesh", {"a"});
    CHECK(study.preview("inner") == "a<mesh");
    study.finish("inner", {"b"});
    CHECK(study.preview("solve") == "b<inner");
    study.finish("solve", {"c"});
    CHECK(study.preview("report") == "c<call/solve");
    CHECK(content_of(study.path() / "root/run/call+solve_output/c") == "solve");
}

TEST_CASE("A rewind keeps uploads, and passes on nothing that it undid", "[files]") {
    Study study;
    study.begin(line({"review", local_step("mesh", ".*"), local_step("solve", ".*")}));
    CHECK(eventually([&] { return fs::is_directory(study.path() / "root/run/review_output"); }));
    study.store("review", "output/old.step", "old");
    study.store("solve", "input/loads.csv", "loads");
    study.complete(study.instance, "review");
    study.settle();
    CHECK(study.preview("mesh") == "old.step<review");
    study.finish("mesh", {"old.inp"});

    study.rewind("review");
    CHECK(study.names("review", "output").empty());
    CHECK(study.names("mesh", "output").empty());
    CHECK(study.send("PUT", Study::at("mesh", "output/x"), "x").status == 409);
    CHECK(study.preview("solve") == "loads.csv<upload");
    study.store("review", "output/new.step", "new");
    study.complete(study.instance, "review");
    study.settle();
    CHECK(study.preview("mesh") == "new.step<review");
    study.finish("mesh", {"new.inp"});
    CHECK(study.preview("solve") == "loads.csv<upload new.inp<mesh");
    CHECK_FALSE(fs::exists(study.input_of("solve") / "old.inp"));
}

TEST_CASE("A job that edits its inputs harms neither their sources nor its next attempt", "[files]") {
    Study study;
    study.begin(line({local_step("mesh"), local_step("solve", ".*")}));
    const fs::path mesh = study.output_of("mesh");
    for (const char* name : {"large", "edited"}) fs::resize_file(study.write(mesh / name, "mesh"), 20U << 20U);
    study.store("solve", "input/loads", "loads");
    study.finish("mesh", {"small"});
    const fs::path first = study.input_of("solve");
    const ino_t large = inode_of(first / "large");
    for (const char* name : {"small", "edited", "loads"}) study.write(first / name, "spoiled");

    study.fail_and_retry("solve");
    const fs::path second = study.input_of("solve");
    CHECK(content_of(second / "small") == "mesh");
    CHECK(content_of(second / "loads") == "loads");
    CHECK(fs::file_size(second / "edited") == 20U << 20U);
    CHECK(inode_of(second / "large") == large);

    study.save("solve", {{"linkInputs", true}});
    study.fail_and_retry("solve");
    CHECK(inode_of(study.input_of("solve") / "large") == inode_of(mesh / "large"));
}

TEST_CASE("A run that starts further on takes the outputs of the tasks that count as done", "[files]") {
    Study study;
    study.definition = study.deploy(
        line({branches("parallel", {sequence({local_step("mesh"), local_step("solve", ".*")}), local_step("heat")}),
              local_step("report", ".*")}));
    study.store("mesh", "output/mesh.inp", "given");
    study.store("heat", "output/heat.dat", "given");
    study.store("solve", "output/old.dat", "set aside");
    CHECK(study.get("/api/v1/instances/run")["status"] == "INIT");
    CHECK(study.send("PUT", "/api/v1/instances/run2/nodes/mesh/files/input/a", "").status == 201);

    study.begin("", {{"startNodeId", "solve"}});
    CHECK(content_of(study.input_of("solve") / "mesh.inp") == "given");
    CHECK(study.preview("report") == "heat.dat<heat");
    study.finish("solve", {"new.dat"});
    CHECK(study.preview("report") == "heat.dat<heat new.dat<solve");
    study.finish("report", {"report.docx"});
    REQUIRE(study.has_ended(study.instance));
    CHECK(study.read("report", "output/report.docx") == "report");

    study.begin("", {{"startNodeId", "report"}});
    CHECK(study.preview("report") == "heat.dat<heat new.dat<solve");
    CHECK(study.names("report", "output").empty());
}

TEST_CASE("Directory ids resolve by the pattern, and compute nodes get their own paths", "[files]") {
    Study study([](cli::Settings& settings) {
        settings.files.pattern = "runs/r-{runId}/data/{dirId}";
        settings.files.cluster_root = "/scratch";
    });
    study.definition = study.deploy(line({local_step("mesh"), local_step("solve")}));
    study.save("mesh", {{"inputDirId", 17}, {"outputDirId", "../网格"}});
    study.save("solve", {{"inputDirId", "../网格"}});
    study.store("mesh", "input/part.step", "part");
    CHECK(study.send("PUT", Study::at("typo", "input/a"), "a").status == 404);
    study.begin("");
    CHECK(study.waiting("mesh")["clusterOutputDir"].get<std::string>().starts_with("/scratch/runs/r-run/"));
    study.finish("mesh", {"mesh.inp"});

    const fs::path data = study.path() / "root/runs/r-run/data";
    CHECK(content_of(data / "17/part.step") == "part");
    CHECK(content_of(data / "~2E.~2F网格/mesh.inp") == "mesh");
    CHECK(content_of(study.input_of("solve") / "mesh.inp") == "mesh");
}

TEST_CASE("No name, id or link reaches outside the run's directory", "[files]") {
    Study study;
    const fs::path secret = study.write("outside/secret", "secret");
    study.begin(line({local_step("mesh"), local_step("solve", ".*")}));
    const fs::path output = study.output_of("mesh");
    fs::create_symlink(secret, output / "file");
    fs::create_directory_symlink(secret.parent_path(), output / "folder");
    REQUIRE(::mkfifo((output / "pipe").c_str(), S_IRWXU) == 0);

    CHECK(study.names("mesh", "output").empty());
    for (const std::string name : {"file", "folder/secret", "pipe"}) {
        CHECK(study.send("GET", Study::at("mesh", "output/" + name)).status == 404);
    }
    CHECK(study.send("PUT", Study::at("mesh", "output/folder/new"), "x").status == 409);
    for (const std::string name : {"..%2Fx", "%2Fx", "a%2F.%2Fb", "a%00b", "a%5Cb", "%FF"}) {
        CHECK(study.send("PUT", Study::at("mesh", "input/" + name), "x").status == 400);
    }
    CHECK(study.send("PUT", "/api/v1/instances/..%2Foutside/nodes/%2E%2E/files/input/x", "x").status == 201);
    std::string long_id;
    for (int count = 0; count < 200; ++count) long_id += "%E7%AE%97";
    CHECK(study.send("PUT", "/api/v1/instances/" + long_id + "/nodes/a/files/input/x", "x").status == 201);

    fs::create_directory_symlink(secret.parent_path(), study.path() / "root/run/solve_input");
    study.finish("mesh");
    CHECK(fs::is_empty(study.input_of("solve")));
    study.rewind("mesh");
    study.fail_and_retry("mesh");
    CHECK_FALSE(fs::exists(output));
    CHECK(std::distance(fs::recursive_directory_iterator(study.path() / "outside"), {}) == 1);
}

TEST_CASE("A pattern that is no regular expression is refused where it is given", "[files]") {
    Study study;
    CHECK_THROWS(study.deploy(line({local_step("solve", "*.inp")})));
    study.definition = study.deploy(line({local_step("solve")}));
    CHECK_THROWS_WITH(study.save("solve", {{"inputPattern", "*.inp"}}), has_text("no regular expression"));
}

TEST_CASE("In a loop a node takes its own last output, however often it is retried", "[files]") {
    Study study([](cli::Settings& settings) { settings.files.kept_attempts = 0; });
    study.begin(
        line({node("exclusiveGateway", "again"), local_step("solve", ".*"), node("parallelGateway", "on"), "done"}) +
        models::flow_of("on", "again"));
    study.finish("solve", {"restart.dat"});
    study.fail_and_retry("solve");
    study.fail_and_retry("solve");
    CHECK(content_of(study.input_of("solve") / "restart.dat") == "solve");
    CHECK(fs::is_empty(study.output_of("solve")));
}

TEST_CASE("Each round of a sub-process takes from its own round", "[files]") {
    Study study;
    study.begin(line({sub_process("case", {local_step("mesh"), local_step("solve", ".*")}, times(2, true)),
                      local_step("report", ".*")}));
    for (const std::string round : {"0", "1"}) {
        study.finish("mesh", {"mesh" + round});
        CHECK(column(study.get(Study::at("solve", "input?round=" + round))["files"], "name") == "mesh" + round);
        study.finish("solve", {"result"});
    }
    CHECK(study.preview("report") == "solve/0/result<solve solve/1/result<solve");
}

TEST_CASE("A repeated or late preparation leaves the newest output alone", "[files]") {
    cli::ScratchFolder root;
    const files::FileSettings settings{.root = root.path(), .kept_attempts = 0};
    const auto prepare = [&](const std::string& attempt) {
        const files::Place place{.run_id = "run", .slot = {.node_id = "solve", .attempt = attempt}};
        files::RunDirectory run(settings, place.run_id);
        run.begin_attempt(place);
        run.prune(place);
    };
    prepare("2");
    const std::string result = root.write("run/solve_output/result.dat", "newest");
    prepare("2");
    prepare("1");
    CHECK(content_of(result) == "newest");
}

}  // namespace
TEST_CASE("A plain user task takes its predecessors' outputs by the pattern in its own config", "[files]") {
    const std::string drawn = R"(<sluice:config>{"inputPattern": "a.*"}</sluice:config>)";
    const std::string expanded =
        R"(<flowable:executeConfig>{"inputPattern": "a.*"}</flowable:executeConfig>)"
        "<flowable:executionListener event='start' delegateExpression='${userTaskDirectoryPreparationListener}'/>";
    Study study;
    study.begin(line(
        {local_step("mesh"), node("userTask", "review", "", extensions(GENERATE(true, false) ? drawn : expanded))}));
    study.finish("mesh", {"a.inp", "b.inp"});
    CHECK(study.preview("review") == "a.inp<mesh");
}

TEST_CASE("Saving other parameters leaves a node's directories where they are", "[files]") {
    Study study;
    study.begin(line({"first", local_step("mesh")}));
    study.save("mesh", {{"inputDirId", "drawings"}, {"size", 1}, {"order", 2}});
    study.store("mesh", "input/part.step", "solid");
    study.save("mesh", {{"size", 3}});
    CHECK(study.read("mesh", "input/part.step") == "solid");
    CHECK(study.get("/api/v1/instances/run/nodes/mesh/params") == Json{{"size", 3}, {"inputDirId", "drawings"}});
}

}  // namespace sluice::testing
