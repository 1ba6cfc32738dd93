#pragma once

#include "runtime/interpreter/run.h"

/// The work of jobs that only Flowable makes, or makes at another point than Sluice, and that an import brings along.
namespace sluice::runtime {

namespace handlers {
inline constexpr std::string_view trigger = "async-trigger";
}

/// Delivers a trigger that Flowable had accepted.
void deliver_trigger(Run& run, const Execution& token);

/// Leaves the token's node. At an exclusive gateway Flowable has chosen the flow before it made the job.
void leave_in_job(Run& run, const Execution& token, const Job& job);

/// Goes on after a call activity. Flowable leaves the ending of the called instance to this job too.
void return_from_call(Run& run, const Execution& token);

}  // namespace sluice::runtime
