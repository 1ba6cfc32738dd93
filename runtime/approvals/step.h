#pragma once

#include "runtime/approvals/ballot.h"
#include "runtime/approvals/log.h"

/// A user task with a ballot: an approval step, or a plain task to which an approval verb has been applied. One token
/// has a task for each seat that is being asked. The caller runs the agenda.
namespace sluice::runtime {

enum class Verdict {
    Approve,
    Reject,
    /// A rejection on a plain task whose model reads `approved` itself, so that the token goes on as usual.
    Decline,
};

/// Whether a token that enters its user task has a ballot there.
[[nodiscard]] bool takes_ballot(const Execution& token);

/// Asks the first approvers, or those of the ballot that the token has brought along, and starts the SLA.
void open_step(Run& run, const Execution& token);

/// The token's ballot. A plain task gets one with a single seat.
[[nodiscard]] Ballot ballot_of(const Run& run, const Execution& token);

/// Ends the step if its result is certain. Otherwise keeps the ballot, and makes the token's tasks match it.
void settle(Run& run, const Execution& token, Ballot ballot, Verdict rejection = Verdict::Reject,
            const Text& comment = {});

/// Ends the task with this answer, for each seat that it stands for.
void decide(Run& run, const Task& task, Verdict verdict, const Text& comment);

/// Ends the step with this result, whoever has yet to answer.
void conclude(Run& run, const Execution& token, Verdict verdict, const Text& comment);

}  // namespace sluice::runtime
