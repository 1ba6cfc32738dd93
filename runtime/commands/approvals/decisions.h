#pragma once

#include "runtime/approvals/step.h"
#include "runtime/commands/approvals/actor.h"
#include "runtime/commands/forms.h"

/// Answering a task, and changing who else is asked.
namespace sluice::runtime {

/// Sets the variables and enters the form, if there is one, then approves or rejects.
void answer(Engine& engine, const Actor& actor, const Id& task_id, Verdict verdict, const NamedValues& variables,
            const std::optional<FormEntries>& form);

/// Takes the task on. In an or-sign step, the others are no longer asked.
void accept(Engine& engine, const Actor& actor, const Id& task_id);

void add_signers(Engine& engine, const Actor& actor, const Id& task_id, const People& users, Ballot::Position position);

/// Removes signers of the task's step who have not answered. Only a supervisor may remove one whom another has added or
/// the model has named.
void remove_signers(Engine& engine, const Actor& actor, const Id& task_id, const People& users);
/// Those whom the actor could remove from the step of this token.
[[nodiscard]] People removable_signers(const Run& run, const Actor& actor, const Execution& token);

}  // namespace sluice::runtime
