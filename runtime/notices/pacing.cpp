#include "runtime/notices/pacing.h"

#include "runtime/engine/engine.h"
#include "runtime/interpreter/jobs.h"

namespace sluice::runtime {

void put_off(Command& command, const Job& job, Time until) {
    Job next = successor_of(command, job, until);
    next.correlation_id = job.correlation_id;
    next.create_time = job.create_time;
    next.retries = job.retries;
    next.state = until > command.now() ? JobState::Timer : JobState::Ready;
    Root& outbox = command.new_root(next.id);
    outbox.jobs.insert(std::move(next));
}

bool await_turn(Command& command, const Job& job, const store::Pace& pace) {
    const std::string& answer = command.call_outside("turn", [&engine = command.engine(), pace](const std::string&) {
        const MaybeTime again = store::ask_turn(engine.database(), pace, engine.clock().now());
        return again ? format_time(*again) : std::string();
    });
    const MaybeTime again = parse_time(answer);
    if (again) put_off(command, job, *again);
    return !again;
}

}  // namespace sluice::runtime
