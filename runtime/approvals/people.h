#pragma once

#include "bpmn/model/approval.h"
#include "runtime/approvals/log.h"

/// Turning what a model or a caller says of people into user ids.
namespace sluice::runtime {

/// In the order given, each once.
[[nodiscard]] People resolve(Run& run, const bpmn::Parties& parties, const Execution& token);

/// The operator's choice for when there is nobody else. Never empty.
[[nodiscard]] People administrators(const Run& run);

/// Those who are to act on the task: its assignee, or else its candidates and the members of its candidate groups.
[[nodiscard]] People holders_of(Run& run, const Task& task);
/// The same for all tasks of the execution and of what is below it, called instances included.
[[nodiscard]] People holders_below(Run& run, const Execution& execution);

/// Throws Fault::Forbidden if the task is with someone, and the command's user is neither they nor an operator. For
/// Flowable's API, whose callers need no other right than their account's.
void require_holder_or_operator(Run& run, const Task& task);

/// Keeps the first of each name, and no empty one. Throws Fault::Invalid for one that cannot be a user's id.
[[nodiscard]] People distinct(People people);

[[nodiscard]] bool includes(const People& people, const Text& user);

[[nodiscard]] People without(People people, const People& others);

}  // namespace sluice::runtime
