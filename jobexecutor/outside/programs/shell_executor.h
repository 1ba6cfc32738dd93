#pragma once

#include <atomic>
#include <cstdint>

#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/programs/watcher.h"

namespace sluice::jobexecutor {

/// The output becomes a variable.
inline constexpr std::uintmax_t max_shell_output_bytes = 16UL << 20;
/// Programs that nobody waits for hold no thread, so nothing else limits their number.
inline constexpr int max_unawaited_programs = 256;

/// Runs the programs of `shell` tasks. Safe to use from many threads.
class ShellExecutor {
public:
    /// The settings must outlive it.
    explicit ShellExecutor(const ExecutorSettings& settings) : settings_(settings) {}

    /// What the program leaves running in its group is ended with it.
    runtime::ShellResult run(const runtime::ShellCall& call);

private:
    const ExecutorSettings& settings_;
    std::atomic<int> unawaited_ = 0;
    Watcher watcher_;
};

}  // namespace sluice::jobexecutor
