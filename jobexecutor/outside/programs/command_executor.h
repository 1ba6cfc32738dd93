#pragma once

#include <string>

#include "jobexecutor/outside/executor.h"
#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/programs/program_queue.h"
#include "jobexecutor/outside/step.h"

namespace sluice::jobexecutor {

/// Runs a step on this machine, as one of the programs that the operator lists.
class CommandExecutor : public Executor {
public:
    /// Both must outlive it.
    CommandExecutor(const ExecutorSettings& settings, ProgramQueue& queue) : settings_(settings), queue_(queue) {}

    runtime::Submission execute(const runtime::Work& work) final;
    void cancel(const runtime::Work& work) final { queue_.cancel(work.token); }
    [[nodiscard]] std::string log_of(const std::string& token) const final;

protected:
    /// Adds the program, and whatever else is particular to the executor.
    virtual void complete(Order& order, const runtime::Work& work, const StepConfig& config) const;

private:
    const ExecutorSettings& settings_;
    ProgramQueue& queue_;
};

}  // namespace sluice::jobexecutor
