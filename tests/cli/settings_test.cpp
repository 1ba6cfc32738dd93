#include "cli/settings.h"

#include <unistd.h>

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace sluice::cli {
namespace {

using Words = std::vector<std::string>;

/// Reads with exactly the given `NAME=value` entries as the environment.
Invocation read(std::vector<const char*> arguments, Words environment = {}) {
    std::vector<char*> entries;
    for (std::string& entry : environment) entries.push_back(entry.data());
    entries.push_back(nullptr);
    const std::unique_ptr<char*, void (*)(char**)> restore(environ, [](char** before) { environ = before; });
    environ = entries.data();

    arguments.insert(arguments.begin(), "sluice");
    return read_invocation(static_cast<int>(arguments.size()), arguments.data());
}

Settings read_file(std::string_view content) {
    ScratchFolder folder;
    return read({"serve", "--config", folder.write("sluice.toml", content).c_str()}).settings;
}

TEST_CASE("With nothing set, Sluice serves on loopback from a private cluster", "[settings]") {
    const Invocation invocation = read({"serve"}, {"SLUICE_ADMIN_PASSWORD=", "SLUICE_UNRELATED=1"});
    CHECK(invocation.action == Invocation::Action::Serve);
    CHECK(invocation.settings.host == "127.0.0.1");
    CHECK(invocation.settings.database.empty());
    CHECK(invocation.settings.job_executor);
    CHECK_FALSE(invocation.settings.admin_password);
}

TEST_CASE("The file maps handlers and renames the simulation endpoints, and a mistake in either is named",
          "[settings]") {
    const Settings settings = read_file(
        "process_endpoint = ['asyncCallback=task/done']\n[handlers.HPC]\nexecutor = 'slurm'\nretryOn = ['NODE_FAIL']");
    CHECK(settings.dialect.path_of("/process", "asyncCallback") == "/process/task/done");
    CHECK_THAT(settings.handlers.mapped.at("HPC"), has_text("NODE_FAIL"));
    CHECK_THROWS_WITH(read_file("[handlers.HPC]\nexecutor = 'pbs'"), has_text("HPC: the executor 'pbs' is unknown"));
    CHECK_THROWS_WITH(read_file("process_field = ['runID=id']"), has_text("runID=id"));
}

TEST_CASE("Flags set what they name", "[settings]") {
    const Invocation invocation =
        read({"demo", "--exit", "--listen", "[::1]:0", "--no-job-executor", "--allow-host", "a.test", "--allow-host",
              "[::1]:9000", "--public-url=https://b.test/flow/", "--allow-origin", "https://UI.test/", "--process-path",
              "/sim/v1/", "--max-request-megabytes", "5", "--max-request-megabytes", "7"});
    CHECK(invocation.action == Invocation::Action::Demo);
    CHECK(invocation.exit_after_demo);
    const Settings& settings = invocation.settings;
    CHECK(settings.host == "::1");
    CHECK(settings.port == 0);
    CHECK_FALSE(settings.job_executor);
    CHECK(settings.allowed_hosts == Words{"a.test", "[::1]:9000"});
    CHECK(settings.public_url == "https://b.test/flow");
    CHECK(settings.allowed_origins == Words{"https://ui.test"});
    CHECK(settings.process_path == "/sim/v1");
    CHECK(settings.max_request_megabytes == 7);
}

TEST_CASE("A flag beats the environment, which beats the file", "[settings]") {
    ScratchFolder folder;
    const std::string file = folder.write("sluice.toml", R"(
        listen = "file:1"
        log_level = "debug"
        job_lease_seconds = 3
        allow_host = ["file"]
        job_executor = false)");
    const Settings settings = read({"serve", "--listen", "flag:2", "--job-executor"},
                                   {"SLUICE_CONFIG=" + file, "SLUICE_LISTEN=variable:3", "SLUICE_LOG_LEVEL=warn",
                                    "SLUICE_ALLOW_HOST=a, b:80", "SLUICE_ADMIN_PASSWORD= a,b "})
                                  .settings;
    CHECK(settings.host == "flag");
    CHECK(settings.job_executor);
    CHECK(settings.log_level == "warn");
    CHECK(settings.allowed_hosts == Words{"a", "b:80"});
    CHECK(settings.admin_password == " a,b ");
    CHECK(settings.job_lease_seconds == 3);
}

TEST_CASE("Paths in the file are relative to the file", "[settings]") {
    ScratchFolder folder;
    const std::string file = folder.write("etc/sluice.toml", R"(
        data = "../var"
        [commands]
        mesh = "./mesh"
        solve = ["/opt/solve", "--in", "a/b"]
        plot = "gnuplot")");
    const Settings settings = read({"serve", "--config", file.c_str()}).settings;
    CHECK(settings.data == folder.path() / "var");
    CHECK(settings.commands.at("mesh") == Words{(folder.path() / "etc/mesh").string()});
    CHECK(settings.commands.at("solve") == Words{"/opt/solve", "--in", "a/b"});
    CHECK(settings.commands.at("plot") == Words{"gnuplot"});
}

TEST_CASE("A file may have a byte order mark and Windows line ends, or be empty", "[settings]") {
    CHECK(read_file("\xEF\xBB\xBFlisten = 'a:1'\r\n# Comment\r\nlog_level = 'error'\r\n").log_level == "error");
    CHECK(read_file("").log_level == "info");
}

TEST_CASE("A mistake in the file is reported with its line", "[settings]") {
    const auto refused = [](std::string_view content, const std::string& message) {
        CHECK_THROWS_WITH(read_file(content), has_text("sluice.toml:" + message));
    };
    refused("\nlisen = 'a:1'", "2: lisen: no such setting; there are listen, ");
    refused("\n\nlisten = ", "3: ");
    refused("listen = 8080", "1: listen: expected a text");
    refused("listen = 'a:70000'", "1: listen: expected a port from 0 to 65535");
    refused("job_lease_seconds = 0", "1: job_lease_seconds: expected a whole number from 1");
    refused("job_executor = 'no'", "1: job_executor: expected true or false");
    refused("admin_password = ''", "1: admin_password: must not be empty");
    refused("commands = ['a']", "1: commands: expected a table");
    refused("[commands]\nsolve = []", "2: solve: expected a program");
    refused("[commands]\nsolve = ['a', 1]", "2: solve: expected a text");
}

TEST_CASE("A bad flag or variable is named", "[settings]") {
    for (const char* address : {"8080", "::1:80", "host:", "[::1]", "http://a:1"}) {
        CHECK_THROWS_WITH(read({"serve", "--listen", address}), has_text("--listen: expected host:port"));
    }
    CHECK_THROWS_WITH(read({"serve", "--allow-host", "http://a"}), has_text("--allow-host: expected host"));
    CHECK_THROWS_WITH(read({"serve"}, {"SLUICE_LOG_LEVEL=loud"}), has_text("SLUICE_LOG_LEVEL: expected debug"));
    CHECK_THROWS_WITH(read({"serve", "--config", "no-such.toml"}), has_text("no-such.toml: No such file"));
}

TEST_CASE("The password is not taken from the command line", "[settings]") {
    CHECK_THROWS_AS(read({"serve", "--admin-password=x"}), Exit);
}

}  // namespace
}  // namespace sluice::cli
