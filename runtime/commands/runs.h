#pragma once

#include "runtime/engine/engine.h"
#include "runtime/interpreter/variables.h"
#include "runtime/repairs/record.h"
#include "runtime/store/runs.h"

/// A run: a runId with its global parameters, which exists before its instance does.
namespace sluice::runtime {

/// The instance with this id, running or ended, or else the run with it. Throws Fault::NotFound.
[[nodiscard]] store::Located locate(Engine& engine, const std::string& id_or_run);
/// The id of that instance. Throws Fault::NotFound, also for a run that has not started.
[[nodiscard]] Id resolve_instance(Engine& engine, const std::string& id_or_run);
/// The same, but throws Fault::Conflict unless it is running.
[[nodiscard]] Id resolve_running_instance(Engine& engine, const std::string& id_or_run);
[[nodiscard]] const Id& require_running(const store::Located& located);

/// The runId of that instance, or else the id itself, which need not be that of a run yet. Throws Fault::Conflict for
/// an instance that is no run.
[[nodiscard]] std::string run_named(Engine& engine, const std::string& id_or_run);

[[nodiscard]] std::string as_object(const NamedValues& values);

/// Makes the run exist as INIT when the command commits, unless it exists. `definition_id` may be empty.
/// Throws Fault::Invalid for a runId that is empty or too long.
void open_run(Command& command, const std::string& run_id, const Id& definition_id);

/// Makes a new instance the run that its `runId` variable names, or else a run with the instance's own id. Parameters
/// that were saved for it and are not among `variables` become variables too. Throws Fault::Conflict if the run is
/// running already, or was cancelled before it started.
void begin_run(Run& run, const Execution& instance, const NamedValues& variables, const Text& start_node_id);

/// A JSON object.
[[nodiscard]] std::string run_parameters(Engine& engine, const std::string& id_or_run);
/// Replaces the global parameters, and sets them as variables of a running instance. A run that has not started is
/// opened as by `open_run`. Throws Fault::Conflict if the run has ended.
void save_run_parameters(Engine& engine, const Repairer& by, const std::string& id_or_run, const Id& definition_id,
                         const NamedValues& parameters);

/// Ends the instance and cancels its work, or keeps a run that has not started from starting.
void cancel_run(Engine& engine, Caller caller, const store::Located& located, const std::string& reason);

}  // namespace sluice::runtime
