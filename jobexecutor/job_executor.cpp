#include "jobexecutor/job_executor.h"

#include "runtime/commands/job_run.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

using namespace std::chrono_literals;
using runtime::Id;
using runtime::LeasedJob;

/// Workers mostly wait for their commit, and the more of them wait together the cheaper it is.
constexpr std::size_t most_workers = 96;
/// Workers that wait for the outside do not count among those.
constexpr std::size_t most_calls = 256;
constexpr std::size_t most_ready = 1024;
constexpr std::size_t most_behind = 20'000;
constexpr std::size_t claim_size = 256;
constexpr Duration poll_interval = 1s;
constexpr auto worker_patience = 20s;

}  // namespace

JobExecutor::JobExecutor(runtime::Engine& engine, Duration lease)
    : engine_(engine), leases_(engine.database(), engine.node()), lease_(lease), poller_([this] { poll(); }) {
    engine.set_job_runner(this);
}

JobExecutor::~JobExecutor() {
    engine_.set_job_runner(nullptr);
    std::unique_lock lock(mutex_);
    stopping_ = true;
    job_ready_.notify_all();
    worker_left_.wait(lock, [&] { return workers_.empty(); });
    poller_woken_.notify_all();
    lock.unlock();
    poller_.join();
    for (std::thread& worker : retired_) worker.join();

    std::vector<Id> unstarted;
    unstarted.reserve(held_.size());
    for (const auto& [id, again] : held_) unstarted.push_back(id);
    try {
        if (!unstarted.empty()) leases_.renew(unstarted, std::nullopt);
    } catch (const std::exception& error) {
        log::warn("{} leases are left to expire. {}", unstarted.size(), error.what());
    }
}

std::size_t JobExecutor::free_places() const {
    if (stopping_ || calling_ >= most_calls || behind_ >= most_behind) return 0;
    return most_ready - std::min(most_ready, ready_.size());
}

std::pair<std::size_t, Time> JobExecutor::room() {
    const std::lock_guard lock(mutex_);
    return {free_places(), engine_.clock().now() + lease_};
}

void JobExecutor::start(LeasedJob job) {
    const std::lock_guard lock(mutex_);
    admit(std::move(job));
}

void JobExecutor::claim_at(Time due) {
    const std::lock_guard lock(mutex_);
    if (due >= next_claim_) return;
    next_claim_ = due;
    poller_woken_.notify_one();
}

void JobExecutor::admit(LeasedJob job) {
    // A job that was suspended and activated while it ran must not run beside itself.
    if (const auto [entry, added] = held_.try_emplace(job.id, false); !added) {
        entry->second = true;
        return;
    }
    if (!job.lane.empty()) {
        if (const auto [lane, opened] = lanes_.try_emplace(job.lane); !opened) {
            ++behind_;
            return lane->second.push_back(std::move(job));
        }
    }
    make_ready(std::move(job));
}

void JobExecutor::make_ready(LeasedJob job) {
    ready_.push_back(std::move(job));
    job_ready_.notify_one();
    add_worker_if_needed();
}

void JobExecutor::finish(const LeasedJob& job) {
    const bool again = held_.extract(job.id).mapped();
    if (const auto lane = lanes_.find(job.lane); lane != lanes_.end() && lane->second.empty()) {
        lanes_.erase(lane);
    } else if (lane != lanes_.end()) {
        // The worker that finishes takes the next ready job itself, so none is woken.
        ready_.push_back(std::move(lane->second.front()));
        lane->second.pop_front();
        --behind_;
    }
    if (again) admit(job);
}

void JobExecutor::add_worker_if_needed() {
    if (stopping_ || ready_.size() <= idle_ || workers_.size() >= most_workers + calling_) return;
    const auto place = workers_.emplace(workers_.end());
    try {
        *place = std::thread([this, place] { work(place); });
        ++idle_;
    } catch (const std::system_error& error) {
        workers_.erase(place);
        log::warn("No further job thread could be started: {}", error.what());
    }
}

void JobExecutor::work(std::list<std::thread>::iterator self) {
    std::unique_lock lock(mutex_);
    while (job_ready_.wait_for(lock, worker_patience, [&] { return stopping_ || !ready_.empty(); }) && !stopping_) {
        const LeasedJob job = std::move(ready_.front());
        ready_.pop_front();
        held_.at(job.id) = false;
        --idle_;
        lock.unlock();
        run(job);
        lock.lock();
        ++idle_;
        finish(job);
    }
    --idle_;
    retired_.splice(retired_.end(), workers_, self);
    worker_left_.notify_all();
}

void JobExecutor::run(const LeasedJob& job) {
    try {
        try {
            runtime::run_leased_job(engine_, job, [this](const auto& call) { call_outside(call); });
        } catch (const runtime::Postponed& postponed) {
            leases_.renew({job.id}, engine_.clock().now() + postponed.pause);
            claim_at(engine_.clock().now() + 2 * postponed.pause);
        }
    } catch (const std::exception& error) {
        log::warn("The job {} is left to its lease: {}", job.id, error.what());
    }
}

void JobExecutor::call_outside(const std::function<void()>& call) {
    std::unique_lock lock(mutex_);
    worker_left_.wait(lock, [&] { return calling_ < most_calls; });
    ++calling_;
    add_worker_if_needed();
    lock.unlock();
    call();
    lock.lock();
    --calling_;
    worker_left_.notify_all();
}

void JobExecutor::poll() {
    auto next_renewal = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    // Leases are renewed until the last running job has finished.
    while (!stopping_ || !workers_.empty()) {
        for (std::thread& worker : retired_) worker.join();
        retired_.clear();
        try {
            if (std::chrono::steady_clock::now() >= next_renewal) {
                next_renewal = std::chrono::steady_clock::now() + lease_ / 3;
                renew(lock);
            }
            if (engine_.clock().now() >= next_claim_ && free_places() >= claim_size) claim(lock);
        } catch (const std::exception& error) {
            if (!lock) lock.lock();
            log::warn("Jobs could not be claimed or renewed. {}", error.what());
        }
        const Duration pause =
            std::clamp(next_claim_ - engine_.clock().now(), Duration(5), std::min(poll_interval, lease_ / 6));
        poller_woken_.wait_for(lock, pause);
        next_claim_ = std::min(next_claim_, engine_.clock().now() + poll_interval);
    }
}

void JobExecutor::renew(std::unique_lock<std::mutex>& lock) {
    std::vector<Id> ids;
    ids.reserve(held_.size());
    for (const auto& [id, again] : held_) ids.push_back(id);
    if (ids.empty()) return;
    lock.unlock();
    leases_.renew(ids, engine_.clock().now() + lease_);
    lock.lock();
}

void JobExecutor::claim(std::unique_lock<std::mutex>& lock) {
    const Time now = engine_.clock().now();
    next_claim_ = now + poll_interval;
    lock.unlock();
    runtime::store::Leases::Claim claimed = leases_.claim(now, now + lease_, claim_size);
    lock.lock();
    next_claim_ =
        claimed.jobs.size() >= claim_size ? now : std::min(next_claim_, claimed.next_timer.value_or(next_claim_));
    for (LeasedJob& job : claimed.jobs) admit(std::move(job));
}

}  // namespace sluice::jobexecutor
