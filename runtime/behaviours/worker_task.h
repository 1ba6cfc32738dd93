#pragma once

#include "runtime/interpreter/variables.h"

namespace sluice::runtime {

/// Offers the task's job to the workers of its topic.
void enter_worker_task(Run& run, const Execution& token);

/// The variables that the worker is given.
[[nodiscard]] NamedValues worker_inputs(Run& run, const Execution& token);

struct WorkerResult {
    NamedValues variables;
    /// Set if the worker raised a BPMN error; it may be empty.
    Text error_code;
};

/// Sets the worker's variables, and moves the token on or throws its error.
void apply_worker_result(Run& run, const Execution& token, const WorkerResult& result);

/// The result as a job keeps it.
[[nodiscard]] std::string pack_worker_result(const WorkerResult& result);
[[nodiscard]] WorkerResult unpack_worker_result(std::string_view payload);

}  // namespace sluice::runtime
