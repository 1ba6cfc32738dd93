#pragma once

#include "compat/importer/running/translate.h"

namespace sluice::importer {

/// Whether a job is still to set the variable. Sluice keeps such values in the job.
[[nodiscard]] bool is_deferred(const SourceVariable& variable);

/// Inserts the variables, with values for those that Flowable works out on reading. The root has its jobs.
void carry_variables(const SourceRoot& source, runtime::Root& root);

}  // namespace sluice::importer
