#pragma once

#include "runtime/interpreter/run.h"

/// The deadline, silence limit and automatic retries of a long-running step. The limits are timer jobs of the token
/// that has the attempt.
namespace sluice::runtime {

namespace handlers {
inline constexpr std::string_view step_deadline = "sluice-step-deadline";
inline constexpr std::string_view step_silence = "sluice-step-silence";
}  // namespace handlers

/// Sets the limit of that handler to expire `length` after `from`, in place of any earlier one. Zero sets none.
void set_limit(Run& run, const Execution& token, std::string_view handler, Duration length, Time from);
/// The silence limit, if there is one, counts from now.
void renew_silence_limit(Run& run, const Execution& token);
void clear_limits(Run& run, const Execution& token);

/// Runs the job of a limit that has expired.
void expire_attempt(Run& run, const Execution& token, const Job& limit);

/// For a job that has just become a dead letter. If it is that of an attempt, the attempt has failed; and if the step
/// lists the cause and has retries left, the job becomes that of a new attempt, due after the pause.
void handle_failure(Run& run, const Job& job);

/// Keeps the failure of the token's present attempt from being retried automatically.
void forbid_retries(Run& run, const Execution& token);
/// The token has all its automatic retries again.
void reset_retries(Run& run, const Execution& token);

}  // namespace sluice::runtime
