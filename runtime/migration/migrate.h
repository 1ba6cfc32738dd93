#pragma once

#include "runtime/migration/plan.h"

namespace sluice::runtime {

/// The definition that the document names. Throws Fault::NotFound.
[[nodiscard]] Definition target_of(Command& command, const MigrationDocument& document);

/// Moves an instance, with its history, to the definition. The instances that it called stay as they are,
/// unless a mapping leads out of one.
/// `before_running` may add tokens to the migrated instance; then the agenda is run.
/// Throws Fault::Invalid if a token has nowhere to go, and Fault::Conflict if the instance could not end afterwards.
void migrate(Run& run, const Execution& instance, const Definition& target, const MigrationDocument& document,
             const std::function<void()>& before_running = {});

}  // namespace sluice::runtime
