#include "cli/postgres/program.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds stop_patience{60};
constexpr std::uintmax_t max_log_bytes = 8 << 20;
constexpr std::uintmax_t quoted_log_bytes = 2000;

/// What the child needs, prepared before the fork: after it, the child of a threaded process must not allocate.
struct Launch {
    char* const* arguments;
    /// What the child gets as descriptors 0 to 3.
    std::array<int, 4> descriptors;
    std::optional<Account> account;
    pid_t parent;
};

[[noreturn]] void give_up(std::string_view message) {
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, message.data(), message.size());
    ::_exit(127);
}

void keep_only(std::array<int, 4> descriptors) {
    const int count = descriptors.size();
    // Moved clear first, since one of them may have the number that another is to get.
    for (int& descriptor : descriptors) descriptor = ::fcntl(descriptor, F_DUPFD, count);
    for (int number = 0; number < count; ++number) {
        if (::dup2(descriptors[number], number) < 0) give_up("too many open files\n");
    }
    ::closefrom(count);
}

/// Signals that are blocked or ignored would stay so across exec.
void restore_signals() {
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

[[noreturn]] void become(const Launch& launch) {
    ::setsid();
    keep_only(launch.descriptors);
    restore_signals();
    if (::chdir("/") != 0) give_up("cannot enter /\n");
    if (const auto& account = launch.account) {
        if (::setgroups(0, nullptr) != 0 || ::setgid(account->group) != 0 || ::setuid(account->user) != 0) {
            give_up("cannot give up root's rights: run Sluice as another user, or pass --database\n");
        }
    }
    // A change of user clears this request, so it comes last.
    ::prctl(PR_SET_PDEATHSIG, SIGINT);
    if (::getppid() != launch.parent) give_up("Sluice has ended\n");

    // Sluice's own environment holds secrets, and perhaps PG* variables that are meant for another server.
    const std::array<const char*, 3> environment{"PATH=/usr/bin:/bin", "TZ=UTC", nullptr};
    ::execve(launch.arguments[0], launch.arguments, const_cast<char* const*>(environment.data()));
    give_up("cannot run PostgreSQL's programs: the user who owns the cluster must be able to reach them\n");
}

std::uintmax_t size_or_zero(const fs::path& file) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    return missing ? 0 : size;
}

}  // namespace

Program::Program(const Installation& installation, std::string_view name, std::vector<std::string> arguments,
                 const Descriptor& folder, fs::path log)
    : log_(std::move(log)) {
    if (size_or_zero(log_) > max_log_bytes) fs::rename(log_, fs::path(log_) += ".old");
    log_start_ = size_or_zero(log_);
    const Descriptor input("/dev/null", O_RDONLY);
    const Descriptor output(log_, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
    // So that root leaves nothing in a user's data folder which that user cannot open on the next start.
    if (const auto& account = installation.account) {
        if (::fchown(output.number(), account->user, account->group) != 0) fail_with_errno("hand over", log_);
    }

    arguments.insert(arguments.begin(), installation.programs / name);
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);
    const Launch launch{.arguments = pointers.data(),
                        .descriptors = {input.number(), output.number(), output.number(), folder.number()},
                        .account = installation.account,
                        .parent = ::getpid()};

    id_ = ::fork();
    if (id_ < 0) fail_with_errno("start", arguments.front());
    if (id_ == 0) become(launch);
}

Program::~Program() {
    // A fast shutdown; failing that, an immediate one, from which the next start recovers.
    for (const int signal : {SIGINT, SIGQUIT, SIGKILL}) {
        if (has_ended()) return;
        ::kill(id_, signal);
        if (wait_until([this] { return has_ended(); }, stop_patience)) return;
    }
}

bool Program::has_ended() {
    int status = -1;
    if (!status_ && ::waitpid(id_, &status, WNOHANG) != 0) status_ = status;
    return status_.has_value();
}

std::string Program::last_words() const {
    const std::uintmax_t size = size_or_zero(log_);
    const bool cut = size > log_start_ + quoted_log_bytes;
    std::ifstream file(log_);
    file.seekg(cut ? size - quoted_log_bytes : log_start_);
    std::string text;
    if (cut) std::getline(file, text);
    text.clear();
    std::getline(file, text, '\0');
    if (trim(text).empty()) return fmt::format("It wrote nothing to {}", log_.string());
    return fmt::format("{} ends:\n{}", log_.string(), trim(text));
}

}  // namespace sluice::cli
