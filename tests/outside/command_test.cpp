#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <future>
#include <sstream>

#include "bpmn/error.h"
#include "bpmn/value/json_writer.h"
#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/programs/process.h"
#include "runtime/commands/steps.h"
#include "runtime/unique_fd.h"
#include "tests/support/catch.h"

namespace sluice::jobexecutor {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + 30s;
    poll_until([&] { return holds() || std::chrono::steady_clock::now() > deadline; });
    return holds();
}

/// Executors that may run `sh`, with a work directory for one attempt.
class Site {
public:
    Site() {
        std::string pattern = fs::temp_directory_path() / "sluice-work-XXXXXX";
        directory_ = ::mkdtemp(pattern.data());
        restart();
    }
    ~Site() {
        outside->cancel(work("", true));
        outside.reset();
        fs::remove_all(directory_);
    }

    void restart() {
        outside.reset();
        outside = make_executors(
            {{}, {{"sh", {"sh", "-c"}}, {"gone", {"/no/such/program"}}}, "http://sluice.example/back", directory_},
            {[this](const runtime::Callback& callback) {
                if (outages-- > 0) fail(Fault::Unavailable, "The database is away");
                const std::lock_guard lock(mutex_);
                failures_ += callback.token + ": " + callback.message.value_or("");
            }});
    }

    [[nodiscard]] runtime::Work work(const std::string& script, bool calls_back,
                                     std::optional<double> timeout = {}) const {
        JsonWriter config;
        config.begin_object().field("command", "sh").field("timeoutSeconds", timeout);
        config.key("args").begin_array().value(script).value("$HOME; x").end_array().end_object();
        return {"command", config.take(), R"({"n":1})", token, "i1", "solve", calls_back};
    }

    [[nodiscard]] fs::path folder() const {
        const fs::directory_iterator first(directory_);
        return first == fs::directory_iterator() ? directory_ : first->path();
    }

    [[nodiscard]] std::string read(const char* name) const {
        std::ostringstream text;
        text << std::ifstream(folder() / name).rdbuf();
        return text.str();
    }

    /// The process whose number the script writes to `pid`.
    [[nodiscard]] Process announced() const {
        REQUIRE(eventually([&] { return read("pid").ends_with('\n'); }));
        return Process::of(std::stoi(read("pid")));
    }

    std::string failures() {
        const std::lock_guard lock(mutex_);
        return failures_;
    }

    const std::string token = fmt::format("t0ken-{}", ::getpid());
    std::atomic<int> outages = 0;
    std::unique_ptr<runtime::Outside> outside;

private:
    fs::path directory_;
    std::mutex mutex_;
    std::string failures_;
};

constexpr const char* long_run = "echo run >> runs; sleep 120 & echo $! > pid; wait";

}  // namespace

TEST_CASE("A program gets the work, its arguments and a clean environment in a private folder", "[outside]") {
    Site site;
    site.outside->submit(site.work(
        R"sh(cat > got; echo "$0" > argument; tr '\0' '\n' < /proc/$$/environ | grep -Ev '^(PATH|LANG|SHLVL|(OLD)?PWD)=' | LC_ALL=C sort)sh",
        false));
    CHECK(site.read("got") == R"({"asyncTaskId":")" + site.token +
                                  R"(","callbackUrl":"http://sluice.example/back",)"
                                  R"("processInstanceId":"i1","nodeId":"solve","params":{"n":1}})");
    CHECK(site.read("argument") == "$HOME; x\n");
    CHECK(site.read("output.log") ==
          "SLUICE_ASYNC_TASK_ID=" + site.token +
              "\nSLUICE_CALLBACK_URL=http://sluice.example/back\n"
              "SLUICE_INPUT_DIR=\nSLUICE_NODE_ID=solve\nSLUICE_OUTPUT_DIR=\nSLUICE_PARAM_n=1\n"
              "SLUICE_PROCESS_INSTANCE_ID=i1\nSLUICE_WORK_FILE=" +
              (site.folder() / "input.json").string() + "\n");
    CHECK(fs::status(site.folder()).permissions() == fs::perms::owner_all);
    CHECK_THAT(site.folder().string(), !has_text(site.token));
}

TEST_CASE("A program inherits no descriptor, blocked signal or ignored signal", "[outside]") {
    Site site;
    const UniqueFd inheritable(::fcntl(STDERR_FILENO, F_DUPFD, 100));
    const int signal = GENERATE(SIGTERM, SIGPIPE);
    const auto usual = std::signal(SIGPIPE, SIG_IGN);
    auto submitted = std::async(std::launch::async, [&] {
        sigset_t all;
        ::sigfillset(&all);
        ::pthread_sigmask(SIG_BLOCK, &all, nullptr);
        site.outside->submit(
            site.work(fmt::format("test ! -e /proc/$$/fd/{} && kill -{} $$", inheritable.get(), signal), false));
    });
    CHECK_THROWS_WITH(submitted.get(), has_text(fmt::format("was ended by signal {}", signal)));
    std::signal(SIGPIPE, usual);
}

TEST_CASE("Only a listed program runs", "[outside]") {
    Site site;
    runtime::Work work = site.work("", false);
    work.config = R"({"command": "/bin/true"})";
    CHECK_THROWS_WITH(site.outside->submit(work), has_text("is not listed") && has_text("[commands]"));
    work.config = R"({"command": "gone"})";
    CHECK_THROWS_WITH(site.outside->submit(work), has_text("/no/such/program: No such file"));
    work.config = R"({"command": "sh", "args": [1]})";
    CHECK_THROWS_WITH(site.outside->submit(work), has_text("a list of texts"));
}

TEST_CASE("A failed program gives its status and the end of its output, and may be run again", "[outside]") {
    Site site;
    const auto work = site.work(
        "echo run >> runs; test -e tried && exit; touch tried; echo first; seq 9999; echo diverged >&2; exit 3", false);
    CHECK_THROWS_WITH(site.outside->submit(work),
                      has_text("status 3") && has_text("9999\ndiverged") && !has_text("first"));
    site.outside->submit(work);
    site.outside->submit(work);
    CHECK(site.read("runs") == "run\nrun\n");
}

TEST_CASE("A timeout ends the program and what it started", "[outside]") {
    Site site;
    if (GENERATE(true, false)) {
        site.outside->submit(site.work(long_run, true, 0.5));
        REQUIRE(eventually([&] { return !site.failures().empty(); }));
        CHECK_THAT(site.failures(), has_text("timeout of 500 ms"));
    } else {
        CHECK_THROWS_WITH(site.outside->submit(site.work(long_run, false, 0.5)), has_text("timeout of 500 ms"));
    }
    CHECK_FALSE(site.announced().is_running());
}

TEST_CASE("The failure of a program that calls back is reported, also after an outage", "[outside]") {
    Site site;
    site.outages = 1;
    site.outside->submit(site.work("echo diverged; exit 3", true));
    REQUIRE(eventually([&] { return !site.failures().empty(); }));
    CHECK_THAT(site.failures(),
               has_text(site.token + ": The program of 'solve' exited with status 3") && has_text("diverged"));
}

TEST_CASE("A program that hands its work on reports nothing, and cancelling still ends that work", "[outside]") {
    Site site;
    const auto work = site.work("sleep 120 & echo $! > pid", true);
    site.outside->submit(work);
    REQUIRE(eventually([&] { return !site.read(".status").empty() && !fs::exists(site.folder() / ".running"); }));
    const Process sleeper = site.announced();
    CHECK(sleeper.is_running());
    site.outside->cancel(work);
    CHECK_FALSE(sleeper.is_running());
    CHECK(site.failures().empty());
}

TEST_CASE("A program outlives a restart, is not started twice, and can be cancelled", "[outside]") {
    Site site;
    const auto work = site.work(long_run, true);
    site.outside->submit(work);
    const Process sleeper = site.announced();
    const std::string record = site.read(".process");
    site.outside->submit(work);
    const bool crashed_before_recording = GENERATE(false, true);
    if (crashed_before_recording) fs::resize_file(site.folder() / ".process", 0);
    site.restart();
    site.outside->submit(work);
    CHECK(site.read(".process") == (crashed_before_recording ? "" : record));
    CHECK(sleeper.is_running());

    site.outside->cancel(work);
    CHECK_FALSE(sleeper.is_running());
    CHECK(site.read("runs") == "run\n");
}

TEST_CASE("After a restart a program still has its timeout, and its death is still reported", "[outside]") {
    Site site;
    const bool overdue = GENERATE(true, false);
    site.outside->submit(site.work(long_run, true, overdue ? 2 : 120));
    const Process sleeper = site.announced();
    site.restart();
    if (!overdue) ::kill(-::getpgid(sleeper.pid), SIGKILL);
    REQUIRE(eventually([&] { return !site.failures().empty(); }));
    CHECK_THAT(site.failures(), has_text(site.token) && has_text(overdue ? "timeout" : "no exit status"));
    CHECK_FALSE(sleeper.is_running());
}

TEST_CASE("A log keeps only its end, and an old folder goes unless its program runs", "[outside]") {
    Site site;
    const bool runs = GENERATE(true, false);
    site.outside->submit(site.work(fmt::format("seq 3000000; sleep {} & echo $! > pid", runs ? 120 : 0), false));
    CHECK(fs::file_size(site.folder() / "output.log") <= 16UL << 20);
    CHECK(site.read("output.log").ends_with("\n3000000\n"));

    REQUIRE(eventually([&] { return runs || !site.announced().is_running(); }));
    const fs::path folder = site.folder();
    const fs::path abandoned = folder.parent_path() / std::string(32, 'a');
    fs::create_directory(abandoned);
    for (const fs::path& path : {folder, abandoned}) fs::last_write_time(path, fs::last_write_time(path) - 31 * 24h);
    site.restart();
    REQUIRE(eventually([&] { return !fs::exists(abandoned); }));
    site.restart();  // Waits for the end of the round.
    CHECK(fs::exists(folder) == runs);
}

TEST_CASE("A program that ended unseen has its true outcome, and is not run again", "[outside]") {
    Site site;
    const int status = GENERATE(0, 3);
    const std::string script =
        fmt::format("echo run >> runs; echo $$ > pid; until test -e go; do sleep 0.02; done; exit {}", status);
    site.outside->submit(site.work(script, true));
    const Process program = site.announced();
    site.outside.reset();
    std::ofstream(site.folder() / "go").close();
    REQUIRE(eventually([&] { return !program.is_running(); }));
    site.restart();
    REQUIRE(eventually([&] { return !fs::exists(site.folder() / ".running"); }));
    if (status == 0) {
        CHECK(site.failures().empty());
        site.outside->submit(site.work(script, false));
    } else {
        CHECK_THAT(site.failures(), has_text("exited with status 3"));
    }
    CHECK(site.read("runs") == "run\n");
}

TEST_CASE("A program that is stopped from outside has failed, even if it exits with 0", "[outside]") {
    Site site;
    site.outside->submit(site.work(std::string("trap 'exit 0' TERM; ") + long_run, true));
    ::kill(-::getpgid(site.announced().pid), SIGTERM);
    REQUIRE(eventually([&] { return !site.failures().empty(); }));
    CHECK_THAT(site.failures(), has_text("stopped from outside"));
}

TEST_CASE("Cancelling ends a waiting submission, even if its program ignores SIGTERM", "[outside]") {
    Site site;
    const auto work = site.work(std::string("trap '' TERM; ") + long_run, false);
    auto submitted = std::async(std::launch::async, [&] { site.outside->submit(work); });
    const Process sleeper = site.announced();
    site.outside->cancel(work);
    CHECK_THROWS_WITH(submitted.get(), has_text("was cancelled"));
    CHECK(eventually([&] { return !sleeper.is_running(); }));
}

TEST_CASE("Work that is cancelled first never starts", "[outside]") {
    Site site;
    site.outside->cancel(site.work(long_run, true));
    CHECK_THROWS_WITH(site.outside->submit(site.work(long_run, true)), has_text("was cancelled"));
    CHECK_FALSE(fs::exists(site.folder() / "output.log"));
}

TEST_CASE("A process that merely has the recorded number is left alone", "[outside]") {
    Site site;
    site.outside->submit(site.work(long_run, true));
    const Process sleeper = site.announced();
    Process{::getpgid(sleeper.pid), "another-boot/1"}.end_group("SLUICE_ASYNC_TASK_ID=another");
    CHECK(sleeper.is_running());
}

TEST_CASE("Other children of the server are left for their owners to reap", "[outside]") {
    Site site;
    const pid_t other = ::fork();
    if (other == 0) ::_exit(7);
    site.outside->submit(site.work("exit 1", true));
    REQUIRE(eventually([&] { return !site.failures().empty(); }));
    int status = 0;
    REQUIRE(::waitpid(other, &status, 0) == other);
    CHECK(WEXITSTATUS(status) == 7);
}

}  // namespace sluice::jobexecutor
