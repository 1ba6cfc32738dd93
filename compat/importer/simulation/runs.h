#pragma once

#include "compat/importer/definitions.h"
#include "runtime/state/root.h"

namespace sluice::importer {

/// Makes the root's outermost instance a run, if its model has long-running steps. Its variables are its parameters.
void add_run(const runtime::Root& root, const Definitions& definitions, runtime::store::BulkLoad& load);

}  // namespace sluice::importer
