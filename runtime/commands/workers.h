#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "runtime/behaviours/worker_task.h"
#include "runtime/engine/engine.h"

/// What external workers do. Acting on a job that another worker holds throws Fault::Forbidden.
namespace sluice::runtime {

struct Acquisition {
    std::string topic, worker;
    /// An ISO 8601 duration.
    std::string lock_duration;
    int count = 1;
    /// How long to wait if there is no job.
    Duration patience{};
    /// Empty for any.
    Text tenant;
};

struct AcquiredJob {
    Job job;
    NamedValues variables;
};

/// Hands out jobs. It keeps this node's workers from going for the same ones. Safe to use from many threads.
class WorkerDesk {
public:
    static constexpr int most_jobs = 10'000;
    static constexpr std::chrono::seconds longest_wait{15};

    /// Locks the oldest jobs of the topic that are free or whose lock has lapsed.
    [[nodiscard]] std::vector<AcquiredJob> acquire(Engine& engine, const Caller& caller, const Acquisition& request);

private:
    class Reservation;
    std::vector<AcquiredJob> acquire_now(Engine& engine, const Caller& caller, const Acquisition& request);

    std::mutex mutex_;
    std::set<Id> reserved_;
    std::atomic<int> waiting_ = 0;
};

/// The process goes on in this commit if it can without failing or calling the outside, and otherwise in a job.
void finish_worker_job(Engine& engine, const Caller& caller, const Id& id, const std::string& worker,
                       const WorkerResult& result);

struct WorkerFailure {
    Text message, details;
    /// Empty for one fewer than it has.
    std::optional<int> retries;
    /// An ISO 8601 duration for which the job is not offered again.
    Text timeout;
};
void fail_worker_job(Engine& engine, Caller caller, const Id& id, const std::string& worker,
                     const WorkerFailure& failure);

/// Makes the lock last for the ISO 8601 duration from now, and returns the job.
Job renew_worker_lock(Engine& engine, Caller caller, const Id& id, const std::string& worker,
                      const std::string& duration);

void release_worker_job(Engine& engine, Caller caller, const Id& id, const std::string& worker);
/// All that the worker holds, or all `within` one tenant. Throws Fault::Invalid if one of them is not of `tenant`.
void release_worker_jobs(Engine& engine, Caller caller, const std::string& worker, const Text& tenant,
                         const Text& within);

}  // namespace sluice::runtime
