#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/programs/attempt_folder.h"
#include "jobexecutor/outside/programs/watcher.h"
#include "jobexecutor/outside/slurm/slurm_client.h"

namespace sluice::jobexecutor {

/// The file in an attempt's folder that holds its job's id. The supervisor writes it too.
inline constexpr const char* job_file = ".job";

/// For a step that awaits no callback, this file appears when its job has ended: the failure, or empty for success.
inline constexpr const char* verdict_file = ".verdict";

/// Empty if none is recorded.
[[nodiscard]] std::string job_id_in(const AttemptFolder& folder);
/// The node's id and the folder's name, so that it is the same on every node and does not give the token away.
[[nodiscard]] std::string job_name(const AttemptFolder& folder, const std::string& node_id);

/// Follows the jobs whose folders are marked as running, also those of other nodes and from before a restart, and
/// settles their steps. It asks Slurm about all in one call, and not at all while there are none.
class JobMonitor {
public:
    /// All must outlive it.
    JobMonitor(const ExecutorSettings& settings, const SlurmClient& slurm, const EngineLink& engine);

    /// Safe to call from many threads. The job of a folder that is marked as cancelled is cancelled until it has ended.
    void follow(const AttemptFolder& folder);

private:
    using Clock = std::chrono::steady_clock;
    struct Followed {
        AttemptFolder folder;
        std::string node_id;
        /// The state that its step was last told of.
        std::string shown = "RUNNING";
        std::optional<Clock::time_point> completed_at;
    };

    void make_round();
    void poll();
    /// Whether it needs no more following.
    bool review(Followed& followed, const std::optional<SlurmJob>& job) const;
    void settle(const AttemptFolder& folder, const runtime::Callback& outcome) const;
    void show_state(Followed& followed, const SlurmJob& job) const;
    [[nodiscard]] runtime::Callback outcome_of(const Followed& followed, std::optional<SlurmJob> job) const;

    const ExecutorSettings& settings_;
    const SlurmClient& slurm_;
    const EngineLink& engine_;

    std::mutex mutex_;
    /// By job name. Only the watcher's thread moves these into `followed_`, or touches that and what follows it.
    std::map<std::string, Followed> added_;

    std::map<std::string, Followed> followed_;
    Clock::time_point next_round_;
    std::string last_trouble_;
    Watcher watcher_;
};

}  // namespace sluice::jobexecutor
