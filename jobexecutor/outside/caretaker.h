#pragma once

#include <chrono>

#include "jobexecutor/outside/attempt_folder.h"
#include "jobexecutor/outside/executors.h"
#include "jobexecutor/outside/watcher.h"

namespace sluice::jobexecutor {

/// Looks after the work directory in the background: adopts the programs that outlived the Sluice that started them,
/// and deletes the folders of attempts that ended long ago.
class Caretaker {
public:
    /// Both must outlive it.
    Caretaker(const ExecutorSettings& settings, const ReportFailure& report_failure);

private:
    void make_round();
    void adopt(const AttemptFolder& folder, AttemptFolder::Guard guard);

    const ExecutorSettings& settings_;
    const ReportFailure& report_failure_;
    std::chrono::steady_clock::time_point next_round_;
    Watcher watcher_{std::chrono::milliseconds(500)};
};

/// Tells the engine that the folder's program has failed, unless its step was cancelled or has gone. Throws only
/// Fault::Unavailable, after which it must be called again, or the step would wait for ever.
void report(const ReportFailure& report_failure, const AttemptFolder& folder, const std::string& message);

}  // namespace sluice::jobexecutor
