#pragma once

#include "runtime/interpreter/run.h"

/// Suspensions with a reason, and the conditions by which a model suspends or terminates itself.
namespace sluice::runtime {

struct Hold {
    Text reason;
    /// The name of the message that resumes it.
    Text resume_on;
};

/// Suspends the instance and those that it called. Like `release`, throws Fault::Conflict if that changes nothing.
void put_on_hold(Run& run, const Execution& instance, const Hold& hold);
/// Activates them, and runs the agenda.
void release(Run& run, const Execution& instance, const Text& comment);

/// To be called whenever an instance has been suspended or activated, by whatever means. It stops and starts the
/// clocks.
void note_suspension(Run& run, const Execution& instance);

/// Whether the subscription is a suspended instance's wait for the message that resumes it.
[[nodiscard]] bool resumes(const Subscription& subscription);

/// Applies the rules of the node that the token has arrived at. The token may be gone afterwards.
void apply_rules(Run& run, const Execution& token);

}  // namespace sluice::runtime
