#pragma once

#include "compat/importer/running/translate.h"

namespace sluice::importer {

/// Inserts the subscriptions and jobs, unlocked. The root has its executions and tasks. A job that Sluice cannot run
/// becomes a dead letter. Flowable's jobs that poll for the end of a multi-instance activity have no counterpart.
void carry_jobs(const SourceRoot& source, runtime::Root& root, const Surroundings& surroundings);

}  // namespace sluice::importer
