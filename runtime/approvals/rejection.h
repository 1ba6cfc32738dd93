#pragma once

#include "runtime/approvals/step.h"

/// What counts as a rejection, and where it leads. The caller runs the agenda.
namespace sluice::runtime {

inline constexpr std::string_view approved_variable = "approved";

/// What completing the task through Flowable's API means, once the call's variables are set. Throws Fault::Forbidden if
/// the command's user is neither its assignee nor an operator.
[[nodiscard]] Verdict verdict_of_completion(Run& run, const Task& task);

/// Whether the task is a plain one after which the model itself decides by the variable `approved`.
[[nodiscard]] bool branches_on_approved(const Node& node);

/// Sends the token of a rejected step along its reject flow. With none, its path is lost.
void leave_rejected(Run& run, const Execution& token, const Text& comment);

/// Removes the token, and tells the nearest tolerant join around it. With none, the whole instance ends as rejected.
void lose_path(Run& run, const Execution& token, const Text& comment);

}  // namespace sluice::runtime
