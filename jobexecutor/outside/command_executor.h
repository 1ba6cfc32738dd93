#pragma once

#include <string>

#include "jobexecutor/outside/attempt_folder.h"
#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/watcher.h"

namespace sluice::jobexecutor {

/// Runs a step as one of the programs that the operator lists. Safe to use from many threads.
class CommandExecutor {
public:
    /// Both must outlive it.
    CommandExecutor(const ExecutorSettings& settings, const ReportFailure& report_failure)
        : settings_(settings), report_failure_(report_failure) {}

    /// Never runs two copies for one token, nor another after one is known to have succeeded. Only a parent learns how
    /// a program ended, so work that does not call back is run again once a copy from before a restart has ended.
    /// Work that calls back is started at most once.
    void submit(const runtime::Work& work);
    /// Returns once the program's group has ended or been killed. No program starts for this token afterwards.
    void cancel(const runtime::Work& work) const;

private:
    [[nodiscard]] Launch plan(const runtime::Work& work) const;
    [[nodiscard]] AttemptFolder::Started start(const AttemptFolder& folder, Launch launch,
                                               const runtime::Work& work) const;
    void watch(AttemptFolder::Started started, AttemptFolder folder, std::string node_id);

    const ExecutorSettings& settings_;
    const ReportFailure& report_failure_;
    Watcher watcher_;
};

}  // namespace sluice::jobexecutor
