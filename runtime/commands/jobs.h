#pragma once

#include "runtime/engine/engine.h"
#include "runtime/repairs/record.h"

/// What an operator does with jobs. Each throws Fault::NotFound unless the job is in the expected table.
namespace sluice::runtime {

/// Makes a timer, or a job that awaits a retry, runnable now.
void hasten_timer(Engine& engine, Caller caller, const Id& id);
/// Replaces the timer with one that has a new id and fires once.
void reschedule_timer(Engine& engine, Caller caller, const Id& id, Time due);
/// Gives a failed job new attempts.
void revive(Run& run, const Job& job);
/// Leaves the job's token where it stands.
void delete_job(Engine& engine, const Repairer& by, const Id& id, JobState state);

/// Throws Fault::NotFound if it is in another table.
void require_state(const Job& job, JobState state);

}  // namespace sluice::runtime
