#pragma once

#include "compat/importer/running/path.h"

namespace sluice::importer {

/// Finds the causes of the visits that no flow led to: event sub-processes, ad-hoc activities and the targets of moves.
/// Returns false if one has none, so that the path has a gap.
[[nodiscard]] bool find_other_causes(Path& path);

/// Makes a path with a gap safe: what has closed counts as undone, so that no rewind can rest on it.
void forget_past(Path& path);

}  // namespace sluice::importer
