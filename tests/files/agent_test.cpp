#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <string>

#include "bpmn/value/text.h"
#include "tests/files/study.h"

namespace sluice::testing {
namespace {

namespace fs = std::filesystem;

/// Notes each start in the folder that it is given, and waits there for the file `go`.
constexpr const char* application = R"(
import json, os, pathlib, sys, time
desk, inputs = map(pathlib.Path, sys.argv[1:3])
request = json.load(sys.stdin)
with open(desk / "starts", "a") as starts:
    starts.write(f"{os.getpid()}\n")
while desk.exists() and not (desk / "go").exists():
    time.sleep(0.02)
print("meshing attempt", request["attempt"])
if request["params"].get("fail"):
    sys.exit("no licence")
pathlib.Path("网格").mkdir()
pathlib.Path("网格/mesh.inp").write_text("".join(p.read_text() for p in inputs.iterdir()) + request["params"].get("size", ""))
pathlib.Path(os.environ["SLUICE_RESULT_FILE"]).write_text('{"cells": 8}')
(desk / "ended").touch()
)";

/// The agent, as the server hands it out, in a process of its own.
class Agent {
public:
    Agent(const fs::path& script, const fs::path& settings) {
        std::array<std::string, 3> words{"python3", script, settings};
        std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
        posix_spawn_file_actions_t quiet;
        ::posix_spawn_file_actions_init(&quiet);
        ::posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
        const int failure = ::posix_spawnp(&pid_, "python3", &quiet, nullptr, arguments.data(), environ);
        ::posix_spawn_file_actions_destroy(&quiet);
        REQUIRE(failure == 0);
    }
    ~Agent() {
        ::kill(pid_, SIGKILL);
        ::waitpid(pid_, nullptr, 0);
    }
    Agent(const Agent&) = delete;
    Agent& operator=(const Agent&) = delete;

private:
    pid_t pid_ = 0;
};

class Workstation : public Study {
public:
    Workstation() : Study({}, Executor::On) {
        post("identity/users", {{"id", "ann"}, {"password", "secret"}});
        write("agent.py", send("GET", "/api/v1/local-steps/sluice_agent.py", "", as_ann()).text);
        write("my desk/mesher.py", application);
        definition = deploy(line({local_step("mesh")}));
    }

    void begin_for_ann() { begin("", {{"variables", {{"runId", "run"}, {"userId", "ann"}}}}); }

    [[nodiscard]] std::string settings(const std::string& folder = "work") const {
        return fmt::format(
            "[sluice]\r\nurl = {0}\r\nuser = ann\r\npassword = secret\r\npoll_seconds = 0.05\r\n"
            "folder = {1}\r\n[applications]\r\nmesh = python3 \"{2}/mesher.py\" \"{2}\" {{input}}\r\n",
            address(), folder, desk().string());
    }
    Agent start_agent(const std::string& saved, const std::string& name = "agent.ini") {
        return {path() / "agent.py", write(name, saved)};
    }

    [[nodiscard]] fs::path desk() const { return path() / "my desk"; }
    void let_go() { write("my desk/go", ""); }
    /// The ids of the application's processes, in the order in which they began.
    [[nodiscard]] Names starts() const { return split(content_of(desk() / "starts"), '\n'); }
    bool has_started(std::size_t count) const {
        return eventually([&] { return starts().size() == count; });
    }

    Json mesh() { return get("/api/v1/instances/run")["nodes"][0]; }
    bool reaches(const std::string& status) {
        return eventually([&] { return mesh()["status"] == status; });
    }
};

std::string as_utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
}

TEST_CASE("Of two agents, one fetches the inputs, runs the program and delivers its outputs", "[files][agent]") {
    Workstation station;
    station.save("mesh", {{"size", "$(size); 2"}});
    station.store("mesh", "input/%E6%94%AF%E6%9E%B6%20A+B.step", "bracket ");
    station.let_go();
    const Agent one = station.start_agent("\xEF\xBB\xBF" + station.settings("one"), "one.ini");
    const Agent two = station.start_agent(as_utf16(station.settings("two")), "two.ini");
    REQUIRE(eventually([&] { return fs::exists(station.path() / "one") && fs::exists(station.path() / "two"); }));
    station.begin_for_ann();

    REQUIRE(station.reaches("WAITING_USER"));
    CHECK(station.starts().size() == 1);
    CHECK(station.names("mesh", "output") == "网格/mesh.inp");
    CHECK(station.read("mesh", "output/%E7%BD%91%E6%A0%BC/mesh.inp") == "bracket $(size); 2");
    CHECK(station.mesh()["resultJson"] == R"({"cells": 8})");
    CHECK(station.send("GET", "/api/v1/instances/run/nodes/mesh/log", "", as_ann()).text == "meshing attempt 1\n");
}

TEST_CASE("A program that fails fails its step with the end of its output", "[files][agent]") {
    Workstation station;
    station.save("mesh", {{"fail", true}});
    station.let_go();
    station.begin_for_ann();
    const Agent agent = station.start_agent(station.settings("\xB9\xA4\xD7\xF7"));

    REQUIRE(station.reaches("ERROR"));
    CHECK(station.mesh()["message"].get<std::string>().find("no licence") != std::string::npos);
    CHECK(fs::exists(station.path() / "工作"));
}

TEST_CASE("A rewind kills the program, and the agent takes the new attempt", "[files][agent]") {
    Workstation station;
    station.begin_for_ann();
    const Agent agent = station.start_agent(station.settings());
    REQUIRE(station.has_started(1));

    station.rewind("mesh");
    CHECK(eventually([&] { return ::kill(std::stoi(station.starts().front()), 0) != 0; }));
    REQUIRE(station.has_started(2));
    station.let_go();
    REQUIRE(station.reaches("WAITING_USER"));
    CHECK(station.send("GET", "/api/v1/instances/run/nodes/mesh/log").text == "meshing attempt 2\n");
}

TEST_CASE("A result outlives the agent, and waits for a server that refuses it", "[files][agent]") {
    Workstation station;
    station.begin_for_ann();
    {
        const Agent killed = station.start_agent(station.settings());
        REQUIRE(station.has_started(1));
    }
    station.put("identity/users/ann", {{"password", "changed"}});
    const Agent agent = station.start_agent(station.settings());
    station.let_go();
    REQUIRE(eventually([&] { return fs::exists(station.desk() / "ended"); }));
    CHECK(station.mesh()["status"] == "WAITING_CALLBACK");

    station.put("identity/users/ann", {{"password", "secret"}});
    REQUIRE(station.reaches("WAITING_USER"));
    CHECK(station.names("mesh", "output") == "网格/mesh.inp");
    CHECK(station.starts().size() == 1);
}

TEST_CASE("A step is claimed once, by an agent of its user that has its application", "[files][agent]") {
    Study study;
    study.post("identity/users", {{"id", "ann"}, {"password", "secret"}});
    study.begin(line({branches("parallel",
                               {local_step("a"), local_step("b"), local_step("c", "", "flowable:assignee='${who}'")})}),
                {{"variables", {{"runId", "run"}, {"userId", "ann"}, {"who", "bo"}}}});
    const auto claim = [&](const std::string& agent, const Names& applications) {
        const Json body{{"agent", agent}, {"applications", applications}, {"limit", 5}};
        return column(study.call("POST", "/api/v1/local-steps/claim", body, as_ann()).json()["steps"], "nodeId");
    };
    study.set_suspended(study.instance, true);
    CHECK(claim("desk", {}).empty());
    study.set_suspended(study.instance, false);

    CHECK(claim("desk", {"b", "c"}) == "b");
    CHECK(claim("laptop", {}) == "a");
    CHECK(claim("desk", {}) == "b");
}

}  // namespace
}  // namespace sluice::testing
