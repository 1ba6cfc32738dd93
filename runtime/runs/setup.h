#pragma once

#include "bpmn/model/step_policy.h"
#include "runtime/interpreter/run.h"
#include "runtime/runs/handlers.h"

/// How a long-running step is to run: what the model and the operator say, overridden by the run's parameters.
/// `token` stands on a node of the step's chain.
namespace sluice::runtime {

/// The `runId` variable, or else the id of the outermost instance. A called process belongs to its caller's run.
[[nodiscard]] std::string run_id_of(const Root& root, const Execution& token);

struct StepSetup : Handling {
    bool manual = false;
    bool calls_back = false;
    bpmn::StepPolicy policy;
};
/// Settings that are wrong become the `problem`, so that they fail the step and not whatever led to it.
[[nodiscard]] StepSetup setup_of(Run& run, const Execution& token);

/// A JSON object: the run's global parameters, overlaid by the node's.
[[nodiscard]] std::string parameters_of(Run& run, const Execution& token);

/// Throws Fault::Invalid unless the task can run with this JSON object as its parameters.
void check_parameters(const Node& task, const std::string& parameters);

/// One more than the last time, for each drawn task of an instance.
[[nodiscard]] int next_attempt_number(Run& run, const Execution& token);

}  // namespace sluice::runtime
