#pragma once

#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// Offers the task's job to the workers of its topic.
void enter_worker_task(Run& run, const Execution& token);
void offer_to_workers(Run& run, const Execution& token, const std::string& topic);

/// The variables that the worker is given, among them a bound delegate's fields.
[[nodiscard]] NamedValues worker_inputs(Run& run, const Execution& token);

struct WorkerResult {
    NamedValues variables;
    /// Set if the worker raised a BPMN error; it may be empty.
    Text error_code;
};

/// Sets the worker's variables, and moves the token on or throws its error.
void apply_worker_result(Run& run, const Execution& token, const WorkerResult& result);

/// Keeps the result for the job that will apply it.
void postpone_worker_result(Run& run, Job& job, const WorkerResult& result);
void apply_postponed_result(Run& run, const Execution& token, const Job& job);

}  // namespace sluice::runtime
