#include "jobexecutor/outside/slurm/slurm_executor.h"

#include "bpmn/error.h"
#include "jobexecutor/outside/programs/child.h"
#include "jobexecutor/outside/programs/supervisor.h"
#include "jobexecutor/outside/slurm/batch_script.h"
#include "jobexecutor/outside/step.h"
#include "runtime/commands/job_run.h"
#include "runtime/commands/steps.h"
#include "runtime/log.h"

namespace sluice::jobexecutor {
namespace {

using Mark = AttemptFolder::Mark;

/// Held while a job is submitted, by `sbatch` too.
constexpr const char* submit_lock = ".submit-lock";

}  // namespace

runtime::Submission SlurmExecutor::execute(const runtime::Work& work) {
    const AttemptFolder folder(settings_.job_directory, work.token);
    const UniqueFd turn = folder.lock(submit_lock);
    folder.refuse_if_cancelled(work.node_id);
    std::string id = find_earlier(folder, job_name(folder, work.node_id));
    if (id.empty()) id = submit(folder, work, turn);
    if (job_id_in(folder).empty()) folder.write(job_file, id + "\n");
    if (!folder.has(verdict_file)) {
        folder.set(Mark::Running);
        monitor_.follow(folder);
        if (work.calls_back) return {id, log_of(work.token)};
        throw runtime::Postponed("The step's Slurm job has not ended", settings_.slurm.poll_interval);
    }
    if (const std::string failure = folder.read(verdict_file); !failure.empty()) throw Error(Fault::Execution, failure);
    return {id, log_of(work.token), success_of(folder).result};
}

void SlurmExecutor::cancel(const runtime::Work& work) {
    const AttemptFolder folder(settings_.job_directory, work.token);
    folder.set(Mark::Cancelled);
    // Before the wait for a submission under way, so that its job never starts the program.
    folder.clear(Mark::Queued);
    const UniqueFd turn = folder.lock(submit_lock);
    folder.clear(Mark::Queued);
    if (!folder.has(Mark::Submitted)) return;
    folder.set(Mark::Running);
    monitor_.follow(folder);
    try {
        slurm_.cancel(job_name(folder, work.node_id));
    } catch (const Error& error) {
        log::warn("The job of '{}' will be cancelled once Slurm answers. {}", work.node_id, error.what());
    }
}

std::string SlurmExecutor::log_of(const std::string& token) const {
    return AttemptFolder::path_for(settings_.job_directory, token) / AttemptFolder::log_file;
}

/// A job that Slurm has forgotten has recorded its own id, unless it never ran.
std::string SlurmExecutor::find_earlier(const AttemptFolder& folder, const std::string& name) const {
    if (!folder.has(Mark::Submitted) || !job_id_in(folder).empty()) return job_id_in(folder);
    const std::multimap<std::string, SlurmJob> jobs = slurm_.jobs();
    const auto found = jobs.find(name);
    return found == jobs.end() ? job_id_in(folder) : found->second.id;
}

std::string SlurmExecutor::submit(const AttemptFolder& folder, const runtime::Work& work, const UniqueFd& turn) const {
    const StepConfig config(work);
    const std::filesystem::path on_cluster = settings_.cluster_job_directory / folder.path().filename();
    Order order = order_for(seen_from_cluster(work), settings_.callback_url, on_cluster);
    order.arguments =
        listed_launch(settings_.commands, config.required_text("command"), config.texts("args"), work.node_id)
            .arguments;
    if (!work.cluster_output_dir.empty()) order.directory = work.cluster_output_dir;
    order.terms.output_dir = work.output_dir;
    if (work.calls_back) order.terms.settling = AttemptFolder::Settling::Exit;
    const std::string script = batch_script(work, order.arguments.front(), on_cluster);

    write_order(folder, order);
    // A job whose submission seemed to fail may yet arrive. The mark is given out once, so only one job can take it.
    if (!folder.has(Mark::Submitted)) folder.set(Mark::Queued);
    folder.set(Mark::Submitted);
    return slurm_.submit(job_name(folder, work.node_id), script, turn);
}

}  // namespace sluice::jobexecutor
