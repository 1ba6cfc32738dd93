#pragma once

#include "runtime/approvals/log.h"

/// Moving a task from one person to another, for good or for a while.
namespace sluice::runtime {

/// Who has delegated the task; empty if it is with its own approver.
[[nodiscard]] Text delegator_of(const Task& task);

/// Whether the user has a seat of their own in the task's step, so that taking this one would give them two.
[[nodiscard]] bool has_other_seat(const Run& run, const Task& task, const std::string& user);

/// Gives the task away for good.
void transfer(Run& run, const Task& task, const std::string& to, const Text& comment);
/// Lets another decide. With `until`, the task comes back then.
LogEntry& delegate(Run& run, const Task& task, const std::string& to, const Text& comment, MaybeTime until);
/// Returns a delegated task to its delegator.
void reclaim(Run& run, const Task& task, const Text& comment);

/// Delegates a task that has just been assigned, if its assignee is out of office.
void cover_absence(Run& run, const Task& task);
/// Runs the job that ends a delegation.
void lapse(Run& run, const Job& job);

/// To be called before Flowable's API changes a task's assignee: in an approval, that is checked and logged.
/// Throws Fault::Conflict if it would leave the task with nobody.
void note_reassignment(Run& run, const Task& task, const Text& to, std::string_view action = actions::transfer);

}  // namespace sluice::runtime
