#include "jobexecutor/outside/programs/process.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

namespace sluice::jobexecutor {
namespace {

using namespace std::chrono_literals;

struct Status {
    pid_t pid = 0;
    /// False for a process that is gone, or has ended and is not yet reaped.
    bool running = false;
    pid_t group = 0;
    std::string start_tick;
};

/// Empty if the process goes meanwhile.
std::string read_proc(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream("/proc/" + path).rdbuf();
    return text.str();
}

/// The fields are those of proc(5).
Status status_of(pid_t pid) {
    constexpr int fields_between_group_and_start = 16;
    const std::string line = read_proc(std::to_string(pid) + "/stat");
    std::istringstream fields(line.substr(line.rfind(')') + 1));  // The name before it may hold anything.
    Status status;
    status.pid = pid;
    char state = 'X';
    std::string skipped;
    fields >> state >> skipped >> status.group;
    for (int i = 0; i < fields_between_group_and_start; ++i) fields >> skipped;
    fields >> status.start_tick;
    status.running = state != 'Z' && state != 'X';
    return status;
}

std::string birth_of(const Status& status) {
    const std::string boot = read_proc("sys/kernel/random/boot_id");
    return boot.substr(0, boot.find('\n')) + "/" + status.start_tick;
}

std::optional<Status> find_running(const std::function<bool(const Status&)>& wanted) {
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        const auto pid = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
        if (pid <= 0) continue;
        if (Status status = status_of(pid); status.running && wanted(status)) return status;
    }
    return std::nullopt;
}

bool has_variable(pid_t pid, const std::string& variable) {
    return ('\0' + read_proc(std::to_string(pid) + "/environ")).find('\0' + variable + '\0') != std::string::npos;
}

}  // namespace

Process Process::of(pid_t pid) { return {pid, birth_of(status_of(pid))}; }

std::optional<Process> Process::with_variable(const std::string& variable) {
    const auto found = find_running(
        [&](const Status& status) { return status.pid == status.group && has_variable(status.pid, variable); });
    if (!found) return std::nullopt;
    return Process{found->pid, birth_of(*found)};
}

bool Process::is_running() const {
    const Status status = status_of(pid);
    return status.running && birth_of(status) == birth;
}

bool Process::has_running_group(const std::string& variable) const {
    if (pid <= 1) return false;  // kill() would take it for this process's own group, or for every process.
    const auto is_member = [&](const Status& status) {
        return status.group == pid && has_variable(status.pid, variable);
    };
    return is_running() || (::kill(-pid, 0) == 0 && find_running(is_member));
}

void Process::end_group(const std::string& variable) const {
    if (!has_running_group(variable)) return;

    // The number cannot be given out again while the group has a member, and it is watched from here on.
    ::kill(-pid, SIGTERM);
    const auto deadline = std::chrono::steady_clock::now() + termination_grace;
    poll_until([&] {
        if (!group_is_running(pid)) return true;
        if (std::chrono::steady_clock::now() < deadline) return false;
        ::kill(-pid, SIGKILL);
        return true;
    });
}

bool group_is_running(pid_t group) {
    return ::kill(-group, 0) == 0 && find_running([&](const Status& status) { return status.group == group; });
}

void poll_until(const std::function<bool()>& done) {
    for (auto pause = 1ms; !done(); pause = std::min(pause + 1ms, 50ms)) std::this_thread::sleep_for(pause);
}

}  // namespace sluice::jobexecutor
