#pragma once

#include "compat/importer/definitions.h"
#include "compat/importer/source_root.h"

namespace sluice::importer {

/// Flowable has what is running twice: in its runtime tables and in history. Gives the running rows what only history
/// knows of them, takes them out of history, and puts the activities in order. What history shows as open although it
/// is not running is closed.
void reconcile(SourceRoot& root, const Definitions& definitions, const Transfer& transfer);

}  // namespace sluice::importer
