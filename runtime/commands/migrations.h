#pragma once

#include "runtime/engine/engine.h"
#include "runtime/interpreter/run.h"

/// Moving running instances to another definition. A `document` is the JSON of Flowable's migration document.
namespace sluice::runtime {

// These two change nothing if they throw: Fault::Invalid if a token has nowhere to go, and Fault::Conflict if an
// instance could not end afterwards.
void migrate_instance(Engine& engine, Caller caller, const Id& instance_id, std::string_view document);
/// All its instances, in one commit.
void migrate_definition(Engine& engine, Caller caller, const Id& definition_id, std::string_view document);

/// Makes a batch with one job for each instance, and a timer that completes the batch once they have run.
void start_migration_batch(Engine& engine, Caller caller, const Id& definition_id, std::string_view document);
/// The jobs that have not run yet will do nothing.
void delete_batch(Engine& engine, Caller caller, const Id& id);

/// The work of a batch's jobs.
void run_batch_part(Run& run, const Job& job);
void review_batch(Run& run, const Job& job);
/// A part that fails is not tried again: its job goes, and the part keeps the cause.
void fail_batch_part(Run& run, const Job& job, std::string_view cause);

}  // namespace sluice::runtime
