#pragma once

#include <optional>

#include "jobexecutor/outside/programs/attempt_folder.h"
#include "jobexecutor/outside/programs/child.h"
#include "runtime/unique_fd.h"

namespace sluice::jobexecutor {

/// The program of an attempt's folder on this machine, whether this Sluice started it or an earlier one. While this
/// object lives, no other can be had for the folder, in any process. The program outlives it.
class LocalProgram {
public:
    /// Starts `launch`, in the folder unless it names another, with the folder's input file and log, and marks the
    /// folder as running. Throws Fault::Execution.
    LocalProgram(AttemptFolder folder, Launch launch);
    /// The program of a folder that is marked as running; empty if it is being watched.
    [[nodiscard]] static std::optional<LocalProgram> adopt(const AttemptFolder& folder);

    [[nodiscard]] const AttemptFolder& folder() const { return folder_; }
    /// Empty for an adopted program, and once `has_ended` has reaped it.
    [[nodiscard]] std::optional<Child>& child() { return child_; }

    /// Never waits. It also caps the log, and stops a program that is past the timeout of its terms.
    [[nodiscard]] bool has_ended();
    /// Its end has been dealt with.
    void release() const { folder_.clear(AttemptFolder::Mark::Running); }

private:
    LocalProgram(AttemptFolder folder, UniqueFd guard);
    void enforce_timeout();

    AttemptFolder folder_;
    UniqueFd guard_;
    std::optional<Child> child_;
    std::optional<Duration> timeout_ = folder_.terms().timeout;
    bool overdue_ = false;
};

[[nodiscard]] bool was_started(const AttemptFolder& folder);
/// Whether the program that was last started in the folder, or something that it started, still runs.
[[nodiscard]] bool has_running_group(const AttemptFolder& folder);
/// Returns once they have ended or been killed.
void end_group(const AttemptFolder& folder);

}  // namespace sluice::jobexecutor
