#include <algorithm>

#include "tests/outside/steps.h"
#include "tests/slurm/cluster.h"
#include "tests/support/program.h"

namespace sluice::testing {
namespace {

using namespace std::chrono_literals;

/// Stands in for ssh, which joins its arguments and has a shell parse them again. It notes each command, fails while
/// the file `down` exists, and keeps `sbatch` back, before or after it has run, while `before` or `after` does.
constexpr const char* relay = R"sh(
echo "$1" >> $0/calls
test -e $0/down && echo 'Connection refused' >&2 && exit 255
hold() { while test "$1" = sbatch && test -e $0/$2; do touch $0/held; sleep 0.05; done; }
echo 'Welcome to the cluster'
hold "$1" before
sh -c "$*" || exit
hold "$1" after
)sh";

/// Node ids name jobs, and the cluster is shared, so each test's are its own.
std::string fresh_id() {
    static int count = 0;
    return fmt::format("solve{}", ++count);
}

struct Site : Desk {
    [[nodiscard]] Part job(const std::string& line, const Json& config = Json::object()) const {
        return step(id, "slurm", script(line, config));
    }
    [[nodiscard]] bool comes_to(const std::string& states) const {
        const bool came = eventually([&] { return slurm.states_of(id) == states; });
        if (!came) UNSCOPED_INFO(slurm.states_of(id));
        return came;
    }
    [[nodiscard]] bool has_begun() const {
        return eventually([&] { return !read("runs").empty(); });
    }
    [[nodiscard]] long calls() const { return std::ranges::count(read("calls"), '\n'); }
    void remove(const std::string& name) const { std::filesystem::remove(path(name)); }

    LocalSlurm& slurm = LocalSlurm::shared();
    const std::string id = fresh_id();
};

enum class Route { Direct, Relayed };

struct Lab : Site, TestServer {
    explicit Lab(Route route = Route::Relayed)
        : TestServer(Executor::On, [&](cli::Settings& settings) {
              settings.commands["sh"] = {"sh", "-c"};
              settings.commands["script"] = {path("script")};
              settings.slurm = {.conf = slurm.conf(), .poll_interval = 100ms};
              if (route == Route::Relayed) settings.slurm.prefix = {"sh", "-c", relay, path()};
              // Compute nodes reach the files by another path.
              settings.files.root = path("files");
              settings.files.cluster_root = path("the cluster's $mount");
              std::filesystem::create_directory_symlink(path("files"), settings.files.cluster_root);
          }) {}

    [[nodiscard]] std::string attempt(const std::string& column) const { return attempts(*database, id, column); }
    std::string failure() {
        REQUIRE(reaches(*this, id, "ERROR"));
        return node_of(*this, id)["message"];
    }
};

/// Real servers, which share a database and the files.
struct Farm : Site {
    [[nodiscard]] std::unique_ptr<Program> start(const std::string& name) {
        const Json prefix{"sh", "-c", relay, path()};
        const std::string config = write(
            name + "/sluice.toml", fmt::format("slurm_prefix = {}\n[commands]\nsh = ['sh', '-c']\n", to_text(prefix)));
        return std::make_unique<Program>(
            path(name), Names{"serve", "--config", config, "--database", database.url, "--files-root", path("files"),
                              "--slurm-conf", slurm.conf(), "--slurm-poll-seconds", "1"});
    }

    TestDatabase database;
};

TEST_CASE("A job gets its parameters as data and its resources, and its exit decides", "[slurm]") {
    Lab lab(GENERATE(Route::Direct, Route::Relayed));
    const std::string note = "a'b\"; $(touch " + lab.path("injected") + ") `x`\n#SBATCH --hold";
    begin_run(lab,
              {lab.job(R"(printf %s "$SLUICE_PARAM_note" > $0/note; cp "$SLUICE_WORK_FILE" $0/work; echo solved
                          echo "{\"cpus\": $SLURM_CPUS_PER_TASK}" > result.json)",
                       {{"resources", {{"cpusPerTask", 1}, {"time", "1-00:00:00"}}}})},
              {{lab.id, {{"note", note}, {"resources", {{"cpusPerTask", 2}}}}}});
    REQUIRE(reaches(lab, lab.id, "SUCCESS"));
    CHECK(lab.attempt("result_json") == R"({"cpus":2})");
    CHECK(shell("cat " + lab.attempt("log_path")) == "solved");
    CHECK(lab.read("note") == note);
    CHECK_FALSE(lab.has("injected"));
    const Json work = parse_json(lab.read("work"));
    CHECK(work["params"]["note"] == note);
    CHECK_THAT(work["outputDir"].get<std::string>(), has_text("the cluster's $mount"));
    CHECK_THAT(lab.slurm.run("scontrol show job " + lab.attempt("external_id")),
               has_text("TimeLimit=1-00:00:00") && !has_text(work["asyncTaskId"]));
}

TEST_CASE("A listed script's own #SBATCH lines apply, and a pending job shows why it waits", "[slurm]") {
    Lab lab;
    lab.write("script", "#!/bin/sh\n#SBATCH --hold\n#SBATCH --time=7 --output=/nowhere/log\necho solved\n");
    std::filesystem::permissions(lab.path("script"), std::filesystem::perms::owner_all);
    begin_run(lab, {step(lab.id, "slurm", {{"command", "script"}, {"resources", {{"time", 9}}}}, true)});
    REQUIRE(eventually([&] { return lab.attempt("message").ends_with("is PENDING (JobHeldUser)"); }));
    REQUIRE(eventually([&] { return !lab.attempt("external_id").empty(); }));
    CHECK_THAT(lab.slurm.run("scontrol show job " + lab.attempt("external_id")), has_text("TimeLimit=00:09:00"));
    lab.slurm.run("scontrol release " + lab.attempt("external_id"));
    CHECK(reaches(lab, lab.id, "SUCCESS"));
}

TEST_CASE("A job that cannot be submitted fails its step with the cause", "[slurm]") {
    const auto [config, cause] = GENERATE(table<std::string, std::string>({
        {R"({"command": "/bin/true"})", "is not listed"},
        {R"({"command": "sh", "resources": {"mem": "1G\n#SBATCH --hold"}})", "to be megabytes"},
        {R"({"command": "sh", "resources": {"wrap": "id"}})", "'wrap' of"},
        {R"({"command": "sh", "resources": {"partition": "none"}})", "invalid partition"},
    }));
    Lab lab;
    begin_run(lab, {step(lab.id, "slurm", parse_json(config))});
    CHECK_THAT(job_failure(*lab.database), has_text(cause));
    CHECK(lab.slurm.states_of(lab.id).empty());
}

TEST_CASE("A failed job fails its step with Slurm's state and its log, and a retry is a new job", "[slurm]") {
    Lab lab;
    begin_run(lab, {lab.job("test -e $0/tried && exit; touch $0/tried; echo diverged; exit 3")});
    CHECK_THAT(lab.failure(), has_text("FAILED (NonZeroExitCode)") && has_text("status 3") && has_text("diverged"));
    lab.post("/api/v1/instances/run/nodes/" + lab.id + "/retry");
    CHECK(reaches(lab, lab.id, "SUCCESS"));
    CHECK(lab.slurm.states_of(lab.id) == "COMPLETED FAILED");
}

TEST_CASE("A job that is killed from outside fails its step, even if its program exits with 0", "[slurm]") {
    Lab lab;
    begin_run(lab, {lab.job("trap 'exit 0' TERM; " + gated)});
    REQUIRE(lab.has_begun());
    REQUIRE(reaches(lab, lab.id, "WAITING_CALLBACK"));
    const bool node_fails = GENERATE(false, true);
    lab.slurm.run(node_fails ? "scontrol update NodeName=localhost State=DOWN Reason=test"
                             : "scancel " + lab.attempt("external_id"));
    CHECK_THAT(lab.failure(), has_text(node_fails ? "ended as NODE_FAIL" : "ended as CANCELLED"));
    if (node_fails) lab.slurm.forget_jobs();
}

TEST_CASE("A job's own callback settles its step first", "[slurm]") {
    Lab lab;
    begin_run(
        lab,
        {lab.job(R"(curl -s --noproxy '*' "$SLUICE_CALLBACK_URL?asyncTaskId=$SLUICE_ASYNC_TASK_ID&status=SUCCESS" -d ''
                               exit 1)"),
         "after"});
    REQUIRE(reaches(lab, "after", "WAITING_USER"));
    CHECK(lab.comes_to("FAILED"));
    CHECK(lab.attempt("status") == "SUCCESS");
}

TEST_CASE("A step goes on waiting while Slurm cannot be reached", "[slurm]") {
    Lab lab;
    CHECK(lab.calls() == 0);
    begin_run(lab, {lab.job(gated)});
    REQUIRE(lab.has_begun());
    lab.write("down");
    const long before = lab.calls();
    REQUIRE(eventually([&] { return lab.calls() > before + 3; }));
    CHECK(reaches(lab, lab.id, "WAITING_CALLBACK"));
    lab.write("go");
    lab.remove("down");
    CHECK(reaches(lab, lab.id, "SUCCESS"));
}

TEST_CASE("Cancelling a run kills its job, also if Slurm is away at the time", "[slurm]") {
    Lab lab;
    begin_run(lab, {lab.job(gated)});
    REQUIRE(lab.has_begun());
    if (GENERATE(false, true)) lab.write("down");
    lab.post("/api/v1/instances/run/cancel");
    REQUIRE(eventually([&] { return lab.rows("management/jobs").empty(); }));
    lab.remove("down");
    CHECK(lab.comes_to("CANCELLED"));
    CHECK(lab.attempt("status") == "CANCELLED");
}

TEST_CASE("A cancellation that overtakes the submission still kills the job", "[slurm]") {
    Lab lab;
    lab.write("before");
    begin_run(lab, {lab.job(gated)});
    REQUIRE(eventually([&] { return lab.has("held"); }));
    lab.post("/api/v1/instances/run/cancel");
    REQUIRE(eventually([&] { return shell("ls -A " + lab.path("files/.slurm/*") + " | grep -c queued; :") == "0"; }));
    lab.remove("before");
    // The job fails by itself if it starts before scancel arrives.
    CHECK(eventually(
        [&] { return lab.slurm.states_of(lab.id) == "CANCELLED" || lab.slurm.states_of(lab.id) == "FAILED"; }));
    CHECK_FALSE(lab.has("runs"));
}

TEST_CASE("A rewind kills the jobs downstream, and leaves a sibling's running", "[slurm]") {
    Lab lab;
    const std::string sibling = fresh_id();
    begin_run(lab,
              {branches("parallel", {sequence({"mesh", lab.job(gated)}), step(sibling, "slurm", lab.script(gated))}),
               "after"});
    const std::string instance = lab.get("/api/v1/instances/run")["id"];
    lab.complete(instance, "mesh");
    REQUIRE(eventually([&] { return std::ranges::count(lab.read("runs"), '\n') == 2; }));
    lab.post("/api/v1/instances/run/rewind", {{"target", "mesh"}});
    REQUIRE(lab.comes_to("CANCELLED"));
    CHECK(lab.slurm.states_of(sibling) == "RUNNING");

    lab.write("go");
    lab.complete(instance, "mesh");
    REQUIRE(reaches(lab, "after", "WAITING_USER"));
    CHECK(lab.slurm.states_of(lab.id) == "CANCELLED COMPLETED");
    CHECK(lab.slurm.states_of(sibling) == "COMPLETED");
}

TEST_CASE("A job outlives a killed server, and has its true outcome even once Slurm has forgotten it", "[slurm]") {
    const auto [status, forgotten] = GENERATE(table<int, bool>({{0, false}, {0, true}, {3, true}}));
    Farm farm;
    auto server = farm.start("first");
    Client client = server->client();
    begin_run(client, {farm.job(fmt::format("{}; echo 7 > result.json; exit {}", gated, status))});
    REQUIRE(farm.has_begun());
    REQUIRE(reaches(client, farm.id, "WAITING_CALLBACK"));
    server->end(SIGKILL);
    if (forgotten) {
        farm.write("go");
        REQUIRE(farm.comes_to(status == 0 ? "COMPLETED" : "FAILED"));
        farm.slurm.forget_jobs();
        REQUIRE(farm.slurm.states_of(farm.id).empty());
    }

    server = farm.start("first");
    client = server->client();
    farm.write("go");
    REQUIRE(reaches(client, farm.id, status == 0 ? "SUCCESS" : "ERROR"));
    CHECK_THAT(attempts(farm.database, farm.id, status == 0 ? "result_json" : "message"),
               has_text(status == 0 ? "7" : "exited with status 3"));
    CHECK(farm.read("runs") == farm.id + "\n");
}

TEST_CASE("A crash between submitting and recording does not make another node submit again", "[slurm]") {
    Farm farm;
    const std::string moment = GENERATE("before", "after");
    farm.write(moment);
    const auto first = farm.start("first");
    Client client = first->client();
    begin_run(client, {farm.job(gated)});
    REQUIRE(eventually([&] { return farm.has("held"); }));
    const std::string owner = farm.database.select("select lock_owner_ from act_ru_job");
    first->end(SIGKILL);

    const auto second = farm.start("second");
    client = second->client();
    REQUIRE(eventually([&] { return farm.database.select("select lock_owner_ from act_ru_job") != owner; }));
    farm.remove(moment);
    farm.write("go");
    REQUIRE(reaches(client, farm.id, "SUCCESS"));
    CHECK(shell("grep -c sbatch " + farm.path("calls")) == "1");
    CHECK(farm.slurm.states_of(farm.id) == "COMPLETED");
    CHECK_FALSE(attempts(farm.database, farm.id, "external_id").empty());
}

}  // namespace
}  // namespace sluice::testing
