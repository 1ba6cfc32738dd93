#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <set>
#include <string>

#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/programs/local_program.h"
#include "jobexecutor/outside/programs/supervisor.h"
#include "jobexecutor/outside/programs/watcher.h"

namespace sluice::jobexecutor {

/// How many callers may wait for their programs at once: half of the job executor's places for calls to the outside.
inline constexpr int max_waiting_callers = 128;

/// Runs steps' programs on this machine, in the order in which they came and a limited number at once. The queue is in
/// the work directory, so a later Sluice takes over both the waiting and the running. It also deletes the folders of
/// attempts that ended long ago. Safe to use from many threads.
class ProgramQueue {
public:
    /// Both must outlive it.
    ProgramQueue(const ExecutorSettings& settings, const EngineLink& engine);

    /// Starts at most one program for a token, but for another after a waiting caller was told of a failure. With
    /// Settling::Waiter it returns when the program has succeeded, or throws runtime::Postponed if too many wait.
    runtime::Submission run(const std::string& token, const Order& order);
    /// Returns once the program's group has ended or been killed. No program starts for this token afterwards.
    void cancel(const std::string& token) const;
    [[nodiscard]] std::filesystem::path folder_of(const std::string& token) const;

private:
    void admit(const AttemptFolder& folder, const Order& order);
    [[nodiscard]] std::optional<std::string> await(const AttemptFolder& folder, const Order& order);
    void enqueue(const AttemptFolder& folder);

    // These run on the watcher's thread.
    void make_round();
    void start_queued();
    void start(const AttemptFolder& folder);
    void give_up(const AttemptFolder& folder, const std::string& why);
    void watch(LocalProgram program);
    void settle(const AttemptFolder& folder) const;

    const ExecutorSettings& settings_;
    const EngineLink& engine_;
    std::atomic<int> waiting_callers_ = 0;

    std::mutex mutex_;
    std::deque<AttemptFolder> queue_;
    std::set<std::string> queued_tokens_;

    int running_ = 0;
    Watcher watcher_;
    /// Slow, so that an idle Sluice seldom wakes.
    Watcher rounds_{std::chrono::minutes(1)};
};

}  // namespace sluice::jobexecutor
