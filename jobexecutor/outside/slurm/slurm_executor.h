#pragma once

#include <string>

#include "jobexecutor/outside/executor.h"
#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/slurm/job_monitor.h"
#include "jobexecutor/outside/slurm/slurm_client.h"

namespace sluice::jobexecutor {

/// Runs a step as a Slurm job of one of the programs that the operator lists. All that is known of a job is in its
/// attempt's folder, which every node and the cluster share.
class SlurmExecutor final : public Executor {
public:
    /// Both must outlive it.
    SlurmExecutor(const ExecutorSettings& settings, const EngineLink& engine)
        : settings_(settings), slurm_(settings.slurm), monitor_(settings, slurm_, engine) {}

    /// Returns once Slurm has the job. For a token that was submitted before, it finds that job. Work that does
    /// not call back holds no thread either: this throws runtime::Postponed until its job has ended.
    runtime::Submission execute(const runtime::Work& work) override;
    /// If Slurm cannot be reached now, the job is cancelled as soon as it can.
    void cancel(const runtime::Work& work) override;
    [[nodiscard]] std::string log_of(const std::string& token) const override;

private:
    [[nodiscard]] std::string find_earlier(const AttemptFolder& folder, const std::string& name) const;
    [[nodiscard]] std::string submit(const AttemptFolder& folder, const runtime::Work& work,
                                     const UniqueFd& turn) const;

    const ExecutorSettings& settings_;
    const SlurmClient slurm_;
    JobMonitor monitor_;
};

}  // namespace sluice::jobexecutor
