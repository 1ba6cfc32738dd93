#pragma once

#include "jobexecutor/outside/programs/command_executor.h"

namespace sluice::jobexecutor {

/// Writes a Word report with scripts/report.py, or with the listed `command` of the step's config. The program's input
/// also has the step's `config` and the `run` so far, and its exit decides the step.
class ReportExecutor final : public CommandExecutor {
public:
    /// All must outlive it.
    ReportExecutor(const ExecutorSettings& settings, ProgramQueue& queue, const EngineLink& engine)
        : CommandExecutor(settings, queue), engine_(engine) {}

private:
    void complete(Order& order, const runtime::Work& work, const StepConfig& config) const override;

    const EngineLink& engine_;
};

}  // namespace sluice::jobexecutor
