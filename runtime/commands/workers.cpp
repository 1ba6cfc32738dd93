#include "runtime/commands/workers.h"

#include <algorithm>
#include <thread>

#include "bpmn/schedule/schedule.h"
#include "bpmn/value/text.h"
#include "runtime/commands/jobs.h"
#include "runtime/store/worker_jobs.h"

namespace sluice::runtime {
namespace {

/// Fewer than the HTTP server has threads.
constexpr int most_waiting = 128;
constexpr Duration look_again{50};

Time after(Time now, const std::string& duration) {
    try {
        return bpmn::add_duration(now, duration);
    } catch (const Error& error) {
        throw Error(Fault::Invalid, error.what());
    }
}

bool is_free(const Job& job, Time now) { return !job.lock_expiry || *job.lock_expiry <= now; }

/// An exclusive job waits while a worker holds another exclusive job of its instance.
bool can_lock(const Root& root, const Job& job, Time now) {
    if (job.state != JobState::External || !is_free(job, now)) return false;
    if (!job.exclusive) return true;
    const std::vector<const Job*> jobs = root.jobs.all();
    return std::none_of(jobs.begin(), jobs.end(), [&](const Job* other) {
        return other->state == JobState::External && other->exclusive && other->instance_id == job.instance_id &&
               other->lock_owner && !is_free(*other, now);
    });
}

void unlock(Job& job) {
    job.lock_owner.reset();
    job.lock_expiry.reset();
}

/// The job, for changing. Its lock may have lapsed, as long as no other worker has taken it.
Job& held_job(const Found<Job>& found, const std::string& worker) {
    require_state(found.row, JobState::External);
    if (found.row.lock_owner != worker)
        fail(Fault::Forbidden, "{} does not hold a lock on the requested job", quote(worker));
    return found.root.jobs.edit(found.row);
}

void record_failure(Job& job, const std::string& message, int retries) {
    unlock(job);
    job.failure = printable(message);
    job.retries = std::max(retries, 0);
    if (retries <= 0) job.state = JobState::Dead;
}

}  // namespace

/// Some of the free jobs, which no other acquisition on this node will try while this lasts.
class WorkerDesk::Reservation {
public:
    Reservation(WorkerDesk& desk, Engine& engine, const Acquisition& request) : desk_(desk) {
        std::unique_lock lock(desk.mutex_);
        const int wanted = request.count + static_cast<int>(desk.reserved_.size());
        lock.unlock();
        std::vector<LeasedJob> free =
            store::free_worker_jobs(engine.database(), request.topic, engine.clock().now(), wanted, request.tenant);
        there_may_be_more = std::cmp_equal(free.size(), wanted);
        lock.lock();
        std::set<Id> lanes;
        for (LeasedJob& job : free) {
            if (std::cmp_equal(jobs.size(), request.count)) break;
            if ((job.lane.empty() || lanes.insert(job.lane).second) && desk.reserved_.insert(job.id).second)
                jobs.push_back(std::move(job));
        }
    }
    ~Reservation() {
        const std::lock_guard lock(desk_.mutex_);
        for (const LeasedJob& job : jobs) desk_.reserved_.erase(job.id);
    }
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;

    std::vector<LeasedJob> jobs;
    bool there_may_be_more;

private:
    WorkerDesk& desk_;
};

std::vector<AcquiredJob> WorkerDesk::acquire_now(Engine& engine, const Caller& caller, const Acquisition& request) {
    const Reservation reservation(*this, engine, request);
    if (reservation.jobs.empty())
        return reservation.there_may_be_more ? acquire_now(engine, caller, request) : std::vector<AcquiredJob>();
    std::vector<Id> root_ids;
    root_ids.reserve(reservation.jobs.size());
    for (const LeasedJob& job : reservation.jobs) root_ids.push_back(job.root_id);

    std::vector<AcquiredJob> acquired = engine.run(caller, [&](Command& command) {
        command.take(root_ids);
        std::vector<AcquiredJob> locked;
        for (const LeasedJob& candidate : reservation.jobs) {
            Run run(command, command.root(candidate.root_id));
            const Job* free = run.root.jobs.find(candidate.id);
            if (!free || !can_lock(run.root, *free, command.now())) continue;
            Job& job = run.root.jobs.edit(*free);
            job.lock_owner = request.worker;
            job.lock_expiry = after(command.now(), request.lock_duration);
            try {
                locked.push_back({job, worker_inputs(run, *run.root.executions.find(job.execution_id))});
            } catch (const Error& error) {
                // One broken mapping must not hold up the topic.
                if (error.fault() != Fault::Execution) throw;
                record_failure(job, error.what(), 0);
            }
        }
        return locked;
    });
    // Others were faster, and may have left jobs that this look did not reach.
    return acquired.empty() && reservation.there_may_be_more ? acquire_now(engine, caller, request) : acquired;
}

std::vector<AcquiredJob> WorkerDesk::acquire(Engine& engine, const Caller& caller, const Acquisition& request) {
    if (request.count < 1 || request.count > most_jobs)
        fail(Fault::Invalid, "numberOfTasks must be from 1 to {}", most_jobs);
    after(engine.clock().now(), request.lock_duration);
    const auto deadline = std::chrono::steady_clock::now() + std::min<Duration>(request.patience, longest_wait);
    while (true) {
        std::vector<AcquiredJob> acquired = acquire_now(engine, caller, request);
        if (!acquired.empty() || std::chrono::steady_clock::now() >= deadline || waiting_ >= most_waiting)
            return acquired;
        ++waiting_;
        std::this_thread::sleep_for(look_again);
        --waiting_;
    }
}

void finish_worker_job(Engine& engine, const Caller& caller, const Id& id, const std::string& worker,
                       const WorkerResult& result) {
    bool going_on = false;
    try {
        Caller inside = caller;
        inside.user.reset();
        inside.around_call = [](const auto& /*call*/) { fail(Fault::Execution, "The process goes on in a job"); };
        if (engine.runs_jobs()) {
            return engine.run(inside, [&](Command& command) {
                going_on = false;
                const Found<Job> found = command.job(id);
                Run run(command, found);
                run.root.jobs.remove(held_job(found, worker));
                going_on = true;
                apply_worker_result(run, *run.root.executions.find(found.row.execution_id), result);
                run.drain();
            });
        }
    } catch (const Error& error) {
        if (!going_on || error.fault() == Fault::Unavailable) throw;
    }
    engine.run(caller, [&](Command& command) {
        const Found<Job> found = command.job(id);
        Run run(command, found);
        Job& job = held_job(found, worker);
        job.type = JobType::Message;
        job.state = JobState::Ready;
        job.retries = default_attempts;
        job.failure.reset();
        postpone_worker_result(run, job, result);
    });
}

void fail_worker_job(Engine& engine, Caller caller, const Id& id, const std::string& worker,
                     const WorkerFailure& failure) {
    engine.run(std::move(caller), [&](Command& command) {
        Job& job = held_job(command.job(id), worker);
        const Text message = failure.message ? failure.message : failure.details;
        record_failure(job, message.value_or(""),
                       failure.retries.value_or(-1) < 0 ? job.retries - 1 : *failure.retries);
        if (!message) job.failure.reset();
        job.failure_details = failure.details;
        if (failure.timeout) job.lock_expiry = after(command.now(), *failure.timeout);
    });
}

Job renew_worker_lock(Engine& engine, Caller caller, const Id& id, const std::string& worker,
                      const std::string& duration) {
    return engine.run(std::move(caller), [&](Command& command) {
        Job& job = held_job(command.job(id), worker);
        job.lock_expiry = after(command.now(), duration);
        return job;
    });
}

void release_worker_job(Engine& engine, Caller caller, const Id& id, const std::string& worker) {
    engine.run(std::move(caller), [&](Command& command) { unlock(held_job(command.job(id), worker)); });
}

void release_worker_jobs(Engine& engine, Caller caller, const std::string& worker, const Text& tenant,
                         const Text& within) {
    engine.run(std::move(caller), [&](Command& command) {
        const std::vector<Id> root_ids = store::roots_held_by_worker(command.database(), worker, within);
        command.take(root_ids);
        for (const Id& root_id : root_ids) {
            Root& root = command.root(root_id);
            for (const Job* job : root.jobs.all()) {
                if (job->state != JobState::External || job->lock_owner != worker) continue;
                if (tenant && job->tenant != *tenant) {
                    fail(Fault::Invalid, "The worker {} holds jobs of other tenants than {}", quote(worker),
                         quote(*tenant));
                }
                unlock(root.jobs.edit(*job));
            }
        }
    });
}

}  // namespace sluice::runtime
