#include "runtime/commands/jobs.h"

#include "runtime/behaviours/chains.h"
#include "runtime/interpreter/jobs.h"

namespace sluice::runtime {
namespace {

void change_job(Engine& engine, Caller caller, const Id& id, JobState state,
                const std::function<void(Run&, const Job&)>& action) {
    engine.run(std::move(caller), [&](Command& command) {
        const Found<Job> found = command.job(id);
        require_state(found.row, state);
        Run run(command, found);
        action(run, found.row);
    });
}

}  // namespace

void require_state(const Job& job, JobState state) {
    if (job.state != state) fail(Fault::NotFound, "Could not find a job with id '{}' in that list.", job.id);
}

void hasten_timer(Engine& engine, Caller caller, const Id& id) {
    change_job(engine, std::move(caller), id, JobState::Timer,
               [](Run& run, const Job& job) { run.root.jobs.edit(job).state = JobState::Ready; });
}

void reschedule_timer(Engine& engine, Caller caller, const Id& id, Time due) {
    change_job(engine, std::move(caller), id, JobState::Timer, [&](Run& run, const Job& job) {
        Job next = successor_of(run.command, job, due);
        next.repeat.reset();
        run.root.jobs.remove(job);
        run.root.jobs.insert(std::move(next));
    });
}

void revive(Run& run, const Job& job) {
    Job& revived = run.root.jobs.edit(job);
    revived.state = waiting_state(run.root, job, job.type == JobType::Worker ? JobState::External : JobState::Ready);
    revived.retries = default_attempts;
    restart_attempt(run, job);
}

void delete_job(Engine& engine, const Repairer& by, const Id& id, JobState state) {
    change_job(engine, by.caller, id, state, [&](Run& run, const Job& job) {
        if (state == JobState::Dead) RepairRecord(run, by, job).write(repairs::discard);
        run.root.jobs.remove(job);
    });
}

}  // namespace sluice::runtime
