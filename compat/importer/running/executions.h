#pragma once

#include "compat/importer/running/translate.h"

/// Flowable's execution tree, which is Sluice's but for a few flags.
namespace sluice::importer {

/// Inserts the executions, each with its model and node, and unlocked. Throws Error if the tree is broken, or stands
/// on a node that its model lacks.
void carry_executions(const SourceRoot& source, runtime::Root& root, const Surroundings& surroundings);

/// Whether the execution has a job of that handler.
[[nodiscard]] bool has_job(const runtime::Root& root, const runtime::Execution& execution, std::string_view handler);

/// Whether it has arrived at a join, or finished a parallel round, and now waits for the others. Flowable marks that
/// as it marks a failed job, so the jobs must be in the root.
[[nodiscard]] bool waits_for_others(const runtime::Root& root, const runtime::Execution& execution);

/// The rounds of a multi-instance activity that have not finished.
[[nodiscard]] std::vector<const runtime::Execution*> running_rounds(const runtime::Root& root,
                                                                    const runtime::Execution& loop_root);

}  // namespace sluice::importer
