#pragma once

#include "runtime/engine/engine.h"

/// Running one job, and recording its failure.
namespace sluice::runtime {

/// The job cannot start now and has lost no attempt. Its lease should be given up for the pause. A call to the
/// outside may throw it too.
class Postponed : public Error {
public:
    explicit Postponed(const std::string& why, Duration at_least = std::chrono::milliseconds(200))
        : Error(Fault::Unavailable, why), pause(at_least) {}

    Duration pause;
};

/// Runs a job that this node has leased. A failure uses up an attempt and is not thrown; a job that has gone is
/// ignored. `around_call` is given each call to the outside. Throws Fault::Unavailable if nothing could be recorded.
void run_leased_job(Engine& engine, const LeasedJob& job,
                    const std::function<void(const std::function<void()>&)>& around_call);

/// Runs a runnable job within a request, whoever holds its lease. A failure uses up an attempt and is thrown.
void run_job_now(Engine& engine, Caller caller, const Id& id);

}  // namespace sluice::runtime
