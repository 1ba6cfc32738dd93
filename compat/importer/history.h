#pragma once

#include <vector>

#include "compat/importer/source_root.h"
#include "runtime/state/root.h"

namespace sluice::importer {

/// An assignee or owner that a task has lost.
struct FormerLink {
    runtime::Link link;
    Time end;
};

/// Makes a closed visit of it, with no place in the path taken.
void pack_ended_activity(SourceActivity& activity, runtime::Root& root);

/// For a root in which nothing runs: each activity becomes a closed visit. No rewind will ask what caused it.
void pack_ended_activities(SourceRoot& source, runtime::Root& root);

/// Moves the ended instances and tasks and the closed variables and links into the root's history. Returns the links
/// that have a table of their own.
[[nodiscard]] std::vector<FormerLink> pack_history(SourceRoot& source, runtime::Root& root);

}  // namespace sluice::importer
