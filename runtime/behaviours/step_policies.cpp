#include "runtime/behaviours/step_policies.h"

#include <limits>
#include <string>

#include "runtime/behaviours/chains.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/variables.h"
#include "runtime/runs/setup.h"

namespace sluice::runtime {
namespace {

const Job* limit_of(const Root& root, const Execution& token, std::string_view handler) {
    return root.jobs.first_where(token.id, [&](const Job& job) { return job.handler == handler; });
}

void clear_limit(Run& run, const Execution& token, std::string_view handler) {
    if (const Job* limit = limit_of(run.root, token, handler)) run.root.jobs.remove(*limit);
}

/// A limit's job has its length as its configuration.
std::chrono::seconds length_of(const Job& limit) {
    return std::chrono::seconds(std::stoll(limit.configuration.value_or("0")));
}

/// A token within a chain sets nothing else aside.
std::int64_t retries_used(const Root& root, const Execution& token) {
    const std::vector<const Variable*> aside = variables_aside(root, token);
    return aside.empty() ? 0 : aside.front()->value.number();
}

void set_retries_used(Run& run, const Execution& token, std::int64_t count) {
    reset_retries(run, token);
    set_aside(run, token, "automaticRetries", Value::long_integer(count));
}

}  // namespace

void set_limit(Run& run, const Execution& token, std::string_view handler, Duration length, Time from) {
    clear_limit(run, token, handler);
    if (length == Duration::zero()) return;
    Job job = new_job(run, token, handler);
    job.type = JobType::Timer;
    job.element_id = token.node->chain->id;
    job.configuration = std::to_string(std::chrono::duration_cast<std::chrono::seconds>(length).count());
    job.due_date = from + length;
    // It must run while the submission's own job is still calling the outside.
    job.exclusive = false;
    add_job(run.root, std::move(job));
}

void renew_silence_limit(Run& run, const Execution& token) {
    if (const Job* limit = limit_of(run.root, token, handlers::step_silence)) {
        set_limit(run, token, handlers::step_silence, length_of(*limit), run.command.now());
    }
}

void clear_limits(Run& run, const Execution& token) {
    clear_limit(run, token, handlers::step_deadline);
    clear_limit(run, token, handlers::step_silence);
}

void expire_attempt(Run& run, const Execution& token, const Job& limit) {
    const auto seconds = length_of(limit).count();
    fail_attempt(run, token,
                 limit.handler == handlers::step_deadline
                     ? fmt::format("DEADLINE: '{}' did not finish within {} s", limit.element_id, seconds)
                     : fmt::format("SILENCE: '{}' sent no callback for {} s", limit.element_id, seconds));
}

void handle_failure(Run& run, const Job& job) {
    const Attempt* attempt = run.root.attempts.first_of(job.execution_id);
    if (!attempt || attempt->status == statuses::success || job.handler != handlers::continuation) return;
    const Execution& token = *run.root.executions.find(job.execution_id);
    const std::string failure = job.failure.value_or("");
    if (!attempt->request) run.root.attempts.edit(*attempt).request = parameters_of(run, token);
    fail_attempt(run, token, failure);

    const bpmn::StepPolicy policy = setup_of(run, token).policy;
    const std::int64_t used = retries_used(run.root, token);
    if (used >= policy.retry_count || !policy.lists(failure)) return;
    const Time due = run.command.now() + policy.retry_pause;
    restart_attempt(run, job);
    set_retries_used(run, token, used + 1);
    set_limit(run, token, handlers::step_deadline, policy.deadline, due);
    Job& next = run.root.jobs.edit(job);
    next.state = waiting_state(run.root, job, due > run.command.now() ? JobState::Timer : JobState::Ready);
    next.retries = default_attempts;
    next.due_date = due;
}

void forbid_retries(Run& run, const Execution& token) {
    set_retries_used(run, token, std::numeric_limits<std::int64_t>::max());
}

void reset_retries(Run& run, const Execution& token) { drop_variables_aside(run, token); }

}  // namespace sluice::runtime
