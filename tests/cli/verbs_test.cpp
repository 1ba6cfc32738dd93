#include <sys/wait.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <string>

#include "cli/files.h"
#include "tests/support/engine.h"
#include "tests/templates/examples.h"

namespace sluice::testing {
namespace {

struct Outcome {
    int status;
    std::string out, errors;
};

/// Runs the real program in a folder of its own.
class Shell : public cli::ScratchFolder {
public:
    explicit Shell(std::string variables) : variables_(std::move(variables)) {}
    explicit Shell(const Client& server) : Shell("SLUICE_URL=" + server.address() + " SLUICE_PASSWORD=test-password") {}

    Outcome sluice(const std::string& arguments) {
        const std::string name = std::to_string(++calls_);
        const int status = std::system(("cd '" + path().string() + "' && env -i HOME=. " + variables_ +
                                        " '" SLUICE_PROGRAM "' " + arguments + " >" + name + ".out 2>" + name + ".err")
                                           .c_str());
        return {WEXITSTATUS(status), cli::read_file(path() / (name + ".out")),
                cli::read_file(path() / (name + ".err"))};
    }

private:
    std::string variables_;
    std::atomic<int> calls_ = 0;
};

bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

TEST_CASE("The verbs take a template from its file to the end of a run", "[verbs]") {
    TestServer server;
    Shell shell(server);
    Json document = template_of("mesh>a1>a2>report mesh>b>report");
    document["viewContent"]["nodes"][0]["name"] = "网格\x1b[2J\u009b";
    shell.write("study.json", to_text(document));
    REQUIRE(shell.sluice("deploy study.json").status == 0);
    const Outcome started =
        shell.sluice("start Study --run-id 'run 1' --param load=5 --param 'tags=[1,2]' --param x=a=b");
    REQUIRE(started.status == 0);
    CHECK(server.variables(std::string(trim(started.out)))["tags"] == Json{1, 2});

    CHECK(shell.sluice("continue 'run 1' mesh").out == R"(run 1  RUNNING  [####................] 1/5 done
✓ mesh    网格 [2J\u009b  SUCCESS
├─ ● a1                   WAITING_USER
│  ○ a2                   INIT
└─ ● b                    WAITING_USER
○ report                  INIT
)");
    CHECK(holds(shell.sluice("rewind 'run 1' mesh --dry-run").out, "Reset: mesh, a1, b"));
    CHECK(shell.sluice("retry 'run 1' mesh").status == 1);

    auto watch = std::async(std::launch::async, [&] { return shell.sluice("status 'run 1' --watch"); });
    for (const std::string node : {"a1", "b", "a2", "report"})
        CHECK(shell.sluice("continue 'run 1' " + node).status == 0);
    CHECK(watch.get().status == 0);
    CHECK(parse_json(shell.sluice("status 'run 1' --json").out)["status"] == "SUCCESS");
}

TEST_CASE("A failed step shows in the dead letters, and can be passed", "[verbs]") {
    TestServer server(Executor::On, [](cli::Settings& settings) {
        settings.commands["solver"] = {"/bin/sh", "-c", R"(printf 'step 1\r\n\033]0;title\a diverged\n'; exit 3)"};
    });
    Shell shell(server);
    Json document = template_of("solve>confirm");
    document["viewContent"]["nodes"][0].update(
        {{"executor", "command"}, {"isAsync", true}, {"config", {{"command", "solver"}}}});
    server.post("/api/v1/templates", document);

    CHECK(shell.sluice("start Study --run-id r --watch").status == 4);
    const std::string letters = shell.sluice("dead-letters r").out;
    CHECK(holds(letters, "diverged"));
    CHECK_FALSE(holds(letters, "\x1b"));
    CHECK(shell.sluice("force-pass r solve").status == 0);
    CHECK(shell.sluice("dead-letters").out == "No dead letters\n");
    CHECK(holds(shell.sluice("cancel r --reason '[wrong, load]'").out, "CANCELLED"));
}

TEST_CASE("Following a log prints each byte once, harmlessly, and outlasts an outage", "[verbs]") {
    const Names pieces{"step 1\xFF\r\n", "", "\x1b]0;title\a 收敛\n"};
    std::atomic<std::size_t> polls = 0;
    const std::string log_path = "/api/v1/instances/r/nodes/solve/log";
    const MockService server([&](const api::Request& request) {
        if (request.path != log_path) {
            const Json node{
                {"id", "solve"}, {"attempt", 1}, {"status", ++polls < pieces.size() ? "RUNNING" : "SUCCESS"}};
            return api::Response::json(to_text({{"nodes", Json::array({node})}}), polls == 2 ? 503 : 200);
        }
        return api::Response{206, "text/plain; charset=utf-8", pieces.at(polls - 1), {}};
    });
    CHECK(Shell("SLUICE_URL=" + server.url()).sluice("logs r solve --follow").out ==
          "step 1\uFFFD\n\\u001b]0;title\\u0007 收敛\n");
    CHECK(server.requests(log_path).back().header("Range").starts_with("bytes=9-"));
}

TEST_CASE("Each way in which a verb fails has its words and its exit status", "[verbs]") {
    TestServer server;
    Shell shell(server);
    shell.write("p.bpmn",
                "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' targetNamespace='t'>"
                "<process id='p'><startEvent id='s'/></process></definitions>");
    CHECK(holds(shell.sluice("deploy p.bpmn").out, "p, version 1"));
    CHECK(shell.sluice("start p").status == 0);
    CHECK(holds(shell.sluice("deploy missing.bpmn").errors, "Cannot read missing.bpmn"));
    CHECK(shell.sluice("status nothing").status == 1);
    CHECK(shell.sluice("status").status == 2);
    CHECK(shell.sluice("start p --param load").status == 2);
    CHECK(holds(shell.sluice("status r --user nobody").errors, "SLUICE_PASSWORD"));

    const MockService proxy([](const api::Request&) { return api::Response::empty(502); });
    CHECK(shell.sluice("status r --url " + proxy.url()).status == 3);
}

TEST_CASE("A result stays on disk until it is acknowledged", "[verbs]") {
    std::atomic<int> status = 503;
    const MockService server([&](const api::Request&) { return api::Response::json("{}", status); });
    Shell shell("SLUICE_SPOOL=spool SLUICE_CALLBACK_URL=" + server.url());
    const auto kept = [&] { return std::distance(std::filesystem::directory_iterator(shell.path() / "spool"), {}); };
    shell.write("result.json", "\xEF\xBB\xBF{\"挠度\": 1.50}\r\n");

    CHECK(shell.sluice("callback --task-id one --status failed --result result.json --timeout 0").status == 3);
    std::filesystem::remove(shell.path() / "result.json");
    CHECK(shell.sluice("callback --task-id two --status RUNNING").status == 0);
    CHECK(kept() == 1);

    auto later =
        std::async(std::launch::async, [&] { return shell.sluice("callback --task-id two --message '[a,b]'"); });
    CHECK(eventually([&] { return server.requests().size() >= 3; }));
    status = 200;
    CHECK(later.get().status == 0);
    const std::vector<api::Request> requests = server.requests();
    CHECK(requests.end()[-2].body == R"({"asyncTaskId":"one","status":"FAILED","resultJson":"{\"挠度\": 1.50}"})");
    CHECK(requests.back().body == R"({"asyncTaskId":"two","status":"SUCCESS","message":"[a,b]"})");
    CHECK(kept() == 0);

    status = 404;
    CHECK(shell.sluice("callback --task-id three").status == 1);
    CHECK(shell.sluice("callback").status == 0);
    CHECK(server.requests().size() == requests.size() + 1);
    CHECK(kept() == 1);
}

}  // namespace
}  // namespace sluice::testing
