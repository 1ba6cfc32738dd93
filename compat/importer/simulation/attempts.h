#pragma once

#include <map>
#include <string>

#include "compat/importer/running/translate.h"
#include "compat/importer/source/root_streams.h"
#include "compat/importer/transfer.h"

namespace sluice::importer {

/// By token, one root's rows of async_task_record. `status` is the application's own, and `extra` has the row of
/// simulation_local_job.
using SourceAttempts = std::map<Id, runtime::Attempt>;

/// Adds the streams of those two tables, if the source has them.
void stream_attempts(const Transfer& transfer, RootStreams& streams, SourceAttempts& into);

/// Gives each token within a long-running step its open attempt, so that the old token is still answered, and adds the
/// other attempts as closed.
void add_attempts(SourceAttempts& attempts, runtime::Root& root, const Options& options,
                  const Surroundings& surroundings);

}  // namespace sluice::importer
