#include "jobexecutor/outside/programs/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <system_error>

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/programs/process.h"

namespace sluice::jobexecutor {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::string inherited(const char* name, const char* fallback) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): Sluice never changes its environment.
    return fmt::format("{}={}", name, value != nullptr ? value : fallback);
}

}  // namespace

std::vector<std::string> clean_environment() {
    return {inherited("PATH", "/usr/local/bin:/usr/bin:/bin"), inherited("LANG", "C.UTF-8")};
}

Launch listed_launch(const Commands& commands, const std::string& name, const std::vector<std::string>& arguments,
                     const std::string& node_id) {
    const auto listed = commands.find(name);
    if (listed == commands.end() || listed->second.empty()) {
        fail(Fault::Execution,
             "The command {0} of '{1}' is not listed. To allow it, add {0} = [\"/path/to/program\"] under "
             "[commands] in Sluice's configuration file",
             quote(name), node_id);
    }
    Launch launch{listed->second, clean_environment()};
    // The operator's relative path does not mean the attempt's folder.
    std::string& program = launch.arguments.front();
    if (program.find('/') != std::string::npos) program = std::filesystem::absolute(program);
    for (const std::string& argument : arguments) {
        if (argument.find('\0') != std::string::npos) fail(Fault::Execution, "An argument of '{}' holds NUL", node_id);
        launch.arguments.push_back(argument);
    }
    return launch;
}

Child::Child(Launch launch) : timeout_(launch.timeout) {
    const std::string& program = launch.arguments.front();
    const std::vector<char*> arguments = pointers_to(launch.arguments);
    const std::vector<char*> environment = pointers_to(launch.environment);

    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, launch.input.c_str(), O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, launch.output.c_str(), O_WRONLY | O_CREAT | O_APPEND,
                                       S_IRUSR | S_IWUSR);
    if (launch.keeps_errors) {
        ::posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    } else {
        ::posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }
    int unused = STDERR_FILENO + 1;
    if (launch.held >= 0) ::posix_spawn_file_actions_adddup2(&files, launch.held, unused++);
    ::posix_spawn_file_actions_addclosefrom_np(&files, unused);
    ::posix_spawn_file_actions_addchdir_np(&files, launch.folder.c_str());

    posix_spawnattr_t attributes;
    sigset_t signals;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    ::sigemptyset(&signals);
    ::posix_spawnattr_setsigmask(&attributes, &signals);
    ::sigfillset(&signals);
    ::posix_spawnattr_setsigdefault(&attributes, &signals);

    const int error = ::posix_spawnp(&pid_, program.c_str(), &files, &attributes, arguments.data(), environment.data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        fail(Fault::Execution, "Cannot start {} in {}: {}", program, launch.folder.string(),
             std::generic_category().message(error));
    }
}

std::optional<Ending> Child::poll() {
    const Clock::time_point now = Clock::now();
    if (!kill_at_) {
        if (std::optional<Ending> ending = reap()) return ending;
        if (timeout_ && now >= started_ + *timeout_) {
            ::kill(-pid_, SIGTERM);
            kill_at_ = now + termination_grace;
        }
        return std::nullopt;
    }
    // The leader is reaped last: until then the group's number cannot pass to another process.
    if (now < *kill_at_ && group_is_running(pid_)) return std::nullopt;
    kill();
    if (!reap()) return std::nullopt;
    return Ending{{}, fmt::format("was stopped at its timeout of {} ms", timeout_.value_or(Duration()).count())};
}

void Child::kill() const { ::kill(-pid_, SIGKILL); }

std::optional<Ending> Child::reap() const {
    int status = 0;
    const pid_t reaped = ::waitpid(pid_, &status, WNOHANG);
    if (reaped == 0) return std::nullopt;
    if (reaped < 0) return Ending{{}, "ended with an unknown status"};
    if (WIFSIGNALED(status)) return Ending{{}, fmt::format("was ended by signal {}", WTERMSIG(status))};
    return Ending{WEXITSTATUS(status), fmt::format("exited with status {}", WEXITSTATUS(status))};
}

}  // namespace sluice::jobexecutor
