#pragma once

#include "runtime/interpreter/run.h"
#include "runtime/state/notes.h"

/// Events and details for history. Each is a statement of its own in the commit.
namespace sluice::runtime {

/// Gives the comment its id, user and time.
Comment record_comment(Command& command, Comment comment);

/// The event of a link of a task or an instance being added or deleted, if that one's history keeps links.
void record_link_event(Run& run, const Link& link, bool added);

/// Gives the detail its id and time.
void record_detail(Command& command, Detail detail);

/// Records the variable's value as it now stands, if its history level is `full`.
void record_variable_update(Run& run, const Variable& variable);

/// The id under which history shows the token's present visit; empty for an instance.
[[nodiscard]] Id activity_instance_of(const Execution& execution);

}  // namespace sluice::runtime
