#include "jobexecutor/outside/programs/local_program.h"

#include <fcntl.h>
#include <sys/file.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "bpmn/error.h"
#include "jobexecutor/outside/programs/process.h"
#include "jobexecutor/outside/programs/supervisor.h"

namespace sluice::jobexecutor {
namespace {

using Mark = AttemptFolder::Mark;

constexpr const char* process_file = ".process";
/// A log is seldom cut while it grows, since that may lose the very lines that explain a failure.
constexpr std::uintmax_t max_growing_log_bytes = 4 * max_log_bytes;

std::string token_variable(const AttemptFolder& folder) { return "SLUICE_ASYNC_TASK_ID=" + folder.token(); }

/// It may have ended.
std::optional<Process> leader_of(const AttemptFolder& folder) {
    if (!was_started(folder)) return std::nullopt;
    if (Process process; std::istringstream(folder.read(process_file)) >> process.pid >> process.birth) return process;
    return Process::with_variable(token_variable(folder));
}

}  // namespace

LocalProgram::LocalProgram(AttemptFolder folder, Launch launch) : folder_(std::move(folder)) {
    launch.environment.push_back(token_variable(folder_));
    if (launch.folder.empty()) launch.folder = folder_.path();
    launch.input = folder_.path() / AttemptFolder::input_file;
    launch.output = folder_.path() / AttemptFolder::log_file;

    // The mark appears already locked, so that nobody adopts a program that is only starting.
    constexpr const char* draft = ".starting";
    guard_ = folder_.lock(draft);
    folder_.write(process_file, {});
    std::filesystem::rename(folder_.path() / draft, folder_.path() / AttemptFolder::file_of(Mark::Running));
    try {
        const pid_t pid = child_.emplace(std::move(launch)).pid();
        // If Sluice dies here, or this fails, the record stays empty and `leader_of` searches instead.
        std::ofstream(folder_.path() / process_file) << pid << ' ' << Process::of(pid).birth << '\n';
    } catch (const Error&) {
        release();
        throw;
    }
}

LocalProgram::LocalProgram(AttemptFolder folder, UniqueFd guard)
    : folder_(std::move(folder)), guard_(std::move(guard)), overdue_(folder_.has(Mark::Overdue)) {}

std::optional<LocalProgram> LocalProgram::adopt(const AttemptFolder& folder) {
    UniqueFd mark(::open((folder.path() / AttemptFolder::file_of(Mark::Running)).c_str(), O_WRONLY | O_CLOEXEC));
    if (!mark || ::flock(mark.get(), LOCK_EX | LOCK_NB) != 0 || !folder.has(Mark::Running)) return std::nullopt;
    return LocalProgram(folder, std::move(mark));
}

bool LocalProgram::has_ended() {
    if (child_ && child_->poll()) child_.reset();
    // What a program leaves running when it exits is work that it has handed on, unless it was overdue.
    const bool runs = child_ || ((overdue_ || !exit_status(folder_)) && has_running_group(folder_));
    folder_.cap_output(runs ? max_growing_log_bytes : max_log_bytes);
    if (runs) enforce_timeout();
    return !runs;
}

void LocalProgram::enforce_timeout() {
    if (!timeout_ || folder_.age(process_file) < *timeout_) return;
    if (overdue_ && folder_.age(AttemptFolder::file_of(Mark::Overdue)) < termination_grace) return;
    if (!overdue_) folder_.set(Mark::Overdue);
    const int signal = std::exchange(overdue_, true) ? SIGKILL : SIGTERM;
    const std::optional<Process> leader = leader_of(folder_);
    if (leader && leader->has_running_group(token_variable(folder_))) ::kill(-leader->pid, signal);
}

bool was_started(const AttemptFolder& folder) { return folder.has(process_file); }

bool has_running_group(const AttemptFolder& folder) {
    const std::optional<Process> leader = leader_of(folder);
    return leader && leader->has_running_group(token_variable(folder));
}

void end_group(const AttemptFolder& folder) {
    if (const std::optional<Process> leader = leader_of(folder)) leader->end_group(token_variable(folder));
}

}  // namespace sluice::jobexecutor
