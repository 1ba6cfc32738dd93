#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "runtime/engine/engine.h"

namespace sluice::jobexecutor {

/// Runs this node's share of the jobs. One that is made here starts straight after its commit; others are claimed from
/// the database, where any backlog waits. Exclusive jobs of one instance run one after another, in order.
class JobExecutor : private runtime::JobRunner {
public:
    /// Starts at once. Another node may take a job over `lease` after this one last renewed it.
    JobExecutor(runtime::Engine& engine, Duration lease);
    /// Waits for the running jobs, and gives up the leases of those that have not started.
    ~JobExecutor() override;
    JobExecutor(const JobExecutor&) = delete;
    JobExecutor& operator=(const JobExecutor&) = delete;

private:
    std::pair<std::size_t, Time> room() override;
    void start(runtime::LeasedJob job) override;
    void claim_at(Time due) override;

    // These need the lock.
    [[nodiscard]] std::size_t free_places() const;
    void admit(runtime::LeasedJob job);
    void make_ready(runtime::LeasedJob job);
    void finish(const runtime::LeasedJob& job);
    void add_worker_if_needed();

    void work(std::list<std::thread>::iterator self);
    void run(const runtime::LeasedJob& job);
    void call_outside(const std::function<void()>& call);
    void poll();
    void renew(std::unique_lock<std::mutex>& lock);
    void claim(std::unique_lock<std::mutex>& lock);

    runtime::Engine& engine_;
    runtime::store::Leases leases_;
    Duration lease_;

    std::mutex mutex_;
    std::condition_variable job_ready_, poller_woken_, worker_left_;
    bool stopping_ = false;
    /// The jobs leased by this node, and whether each was handed over again while it was here.
    std::unordered_map<runtime::Id, bool> held_;
    std::deque<runtime::LeasedJob> ready_;
    /// For each instance that has an exclusive job ready or running, the ones that wait behind it.
    std::unordered_map<runtime::Id, std::deque<runtime::LeasedJob>> lanes_;
    std::size_t behind_ = 0;
    std::list<std::thread> workers_, retired_;
    std::size_t idle_ = 0;
    std::size_t calling_ = 0;
    Time next_claim_;
    std::thread poller_;
};

}  // namespace sluice::jobexecutor
