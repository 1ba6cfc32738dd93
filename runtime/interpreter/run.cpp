#include "runtime/interpreter/run.h"

#include "runtime/approvals/joins.h"
#include "runtime/behaviours/aggregation.h"
#include "runtime/behaviours/conditions.h"
#include "runtime/behaviours/errors.h"
#include "runtime/behaviours/gateways.h"

namespace sluice::runtime {
namespace {

/// Ends a loop in the model that never waits. A pass through a task takes three steps.
constexpr std::size_t most_steps = 600'000;

}  // namespace

void Run::drain() {
    do {
        while (!agenda_.empty()) {
            const auto [step, execution] = std::move(agenda_.front());
            agenda_.pop_front();
            if (++steps_ > most_steps) {
                fail(Fault::Execution,
                     "The process took {} steps without waiting, most recently at '{}'. If it is not looping for ever, "
                     "mark an activity in the loop as async.",
                     most_steps, execution->activity_id);
            }
            try {
                if (!execution->gone) step(*this, *execution);
            } catch (const ListenerError& error) {
                if (!raise_from_listener(*this, *execution, error)) throw;
            }
        }
        fire_ready_inclusive_joins(*this);
        if (agenda_.empty()) tell_variable_watchers(*this);
    } while (!agenda_.empty() || review_joins(*this));
    refresh_overviews(*this);
}

}  // namespace sluice::runtime
