#pragma once

#include "runtime/engine/command.h"
#include "runtime/store/notices.h"

/// Making outbox jobs wait for a rate limit, which costs them no attempt.
namespace sluice::runtime {

/// Replaces the running job with one like it that is due then.
void put_off(Command& command, const Job& job, Time until);

/// Whether the running job has a turn now. If not, it has been put off until it may have one.
[[nodiscard]] bool await_turn(Command& command, const Job& job, const store::Pace& pace);

}  // namespace sluice::runtime
