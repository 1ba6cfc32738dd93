#pragma once

#include "runtime/interpreter/run.h"

/// The nodes of a long-running step: `_waitUser > task > _wait > _check` and `_register > _wait > _check > task`.
/// One token walks the chain, and has at most one open attempt. If the step is skipped, it has none.
namespace sluice::runtime {

/// Whether the token is at a `_waitUser` whose step runs in AUTO mode.
[[nodiscard]] bool needs_no_confirmation(Run& run, const Execution& token);

/// Makes the attempt and its secret, which are thus committed before the work is submitted.
void open_attempt(Run& run, const Execution& token);

/// Hands the work to its executor, unless a callback has settled the attempt already.
void submit_attempt(Run& run, const Execution& token);

/// Goes on if the token is at `_wait`, is not suspended, and its attempt has a final callback. Otherwise it waits.
void await_callback(Run& run, const Execution& token);

/// For each token of an instance that has been activated. A callback that was kept takes effect, and the deadline of
/// work that could not be submitted meanwhile counts from now.
void resume_attempt(Run& run, const Execution& token);

/// Settles the token's attempt as a failed callback would, and cancels its work. Does nothing if it is settled.
void fail_attempt(Run& run, const Execution& token, const std::string& message);

/// Goes on if the attempt succeeded, and fails for good with the callback's message if not.
void check_attempt(Run& run, const Execution& token);

/// Closes the execution's attempt, if it has one. Work that has not reported its end is cancelled through the outbox.
void close_attempt(Run& run, const Execution& execution);

/// For a dead letter that is being revived: if it stands for a failed attempt, it becomes the job of a new one.
void restart_attempt(Run& run, const Job& job);

/// Runs an outbox job that cancels work.
void cancel_work(Command& command, const Job& job);

}  // namespace sluice::runtime
