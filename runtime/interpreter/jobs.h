#pragma once

#include "runtime/interpreter/run.h"

/// Making jobs, and moving them between Flowable's job tables.
namespace sluice::runtime {

/// A job with new ids that belongs to nothing yet.
[[nodiscard]] Job new_job(Command& command, std::string_view handler);

/// A job of the execution, for the node where it stands or for another.
[[nodiscard]] Job new_job(Run& run, const Execution& execution, std::string_view handler, const Node* about = nullptr);

/// A job like this one, but with new ids and attempts, and due at another time.
[[nodiscard]] Job successor_of(Command& command, const Job& job, Time due);

/// Stores the job in the table where it belongs.
void add_job(Root& root, Job job);

/// The table for jobs of its type.
[[nodiscard]] JobState home_of(const Job& job);

/// The table for a job that is waiting to run: the suspended one if its instance is suspended.
[[nodiscard]] JobState waiting_state(const Root& root, const Job& job, JobState otherwise);

/// Makes the job that begins the token's node.
void schedule_continuation(Run& run, const Execution& token);

}  // namespace sluice::runtime
