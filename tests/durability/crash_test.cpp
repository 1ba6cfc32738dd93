#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <future>

#include "tests/support/engine.h"
#include "tests/support/program.h"

namespace sluice::testing {
namespace {

/// The postmaster and its children, which run in sessions of their own.
void kill_postgres(const std::filesystem::path& folder) {
    pid_t postmaster = 0;
    std::ifstream(folder / "data/postgres/postmaster.pid") >> postmaster;
    REQUIRE(postmaster > 1);
    ::kill(postmaster, SIGSTOP);
    std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", postmaster));
    for (pid_t child = 0; children >> child;) ::kill(child, SIGKILL);
    ::kill(postmaster, SIGKILL);
}

struct Acknowledged {
    Names started, completed;
};

Acknowledged work_until_refused(Client client, std::atomic<int>& rounds) {
    Acknowledged done;
    try {
        for (;; ++rounds) {
            done.started.push_back(client.start({{"n", 0}}));
            const std::string task = client.rows("runtime/tasks?processInstanceId=" + done.started.back()).at(0)["id"];
            client.post("runtime/tasks/" + task, {{"action", "complete"}});
            done.completed.push_back(task);
        }
    } catch (const std::runtime_error&) {
        return done;
    }
}

TEST_CASE("After kill -9 under load, every acknowledged command is there and every instance finishes", "[crash]") {
    const cli::ScratchFolder folder;
    std::optional<Program> program(std::in_place, folder.path(), Names{"serve"});
    const auto count = [](const char* id) { return service(id, "${n + 1}", async + " flowable:resultVariable='n'"); };
    program->client().deploy(line({"approve", count("one"), branches("parallel", {count("two"), count("three")})}));

    std::vector<Acknowledged> acknowledged;
    for (int crash = 0; crash < seeds_to_try(2, 8); ++crash) {
        std::atomic<int> rounds = 0;
        std::array<std::future<Acknowledged>, 8> users;
        for (auto& user : users)
            user = std::async(std::launch::async, work_until_refused, program->client(), std::ref(rounds));
        const bool under_load = eventually([&] { return rounds > 150; });
        if (crash % 2 == 1) kill_postgres(folder.path());
        program->end(SIGKILL);
        for (auto& user : users) acknowledged.push_back(user.get());
        REQUIRE(under_load);
        program.emplace(folder.path(), Names{"serve"});
    }

    Client client = program->client();
    for (const Acknowledged& done : acknowledged) {
        CHECK(client.post("query/historic-process-instances", {{"processInstanceIds", done.started}})["total"] ==
              done.started.size());
        for (const std::string& task : done.completed)
            REQUIRE(!client.get("history/historic-task-instances/" + task)["endTime"].is_null());
    }
    for (const Json& task : client.rows("runtime/tasks"))
        client.post("runtime/tasks/" + task["id"].get<std::string>(), {{"action", "complete"}});
    REQUIRE(eventually([&] { return client.get("runtime/process-instances")["total"] == 0; }));
    const Json each_job_once{{"name", "n"}, {"operation", "equals"}, {"value", 3}};
    CHECK(client.post("query/historic-process-instances", {{"variables", Json::array({each_job_once})}})["total"] ==
          client.get("history/historic-process-instances")["total"]);
    CHECK(program->end(SIGTERM) == 0);
}

TEST_CASE("The demo runs its sample to the end", "[crash]") {
    const cli::ScratchFolder folder;
    Program demo(folder.path(), {"demo", "--exit"});
    CHECK(demo.end(0) == 0);
    CHECK_THAT(demo.output(), has_text("stress_check") && has_text("The run has finished: SUCCESS"));
}

}  // namespace
}  // namespace sluice::testing
