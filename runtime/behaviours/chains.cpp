#include "runtime/behaviours/chains.h"

#include <nlohmann/json.hpp>

#include "runtime/behaviours/step_policies.h"
#include "runtime/engine/engine.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/objects.h"
#include "runtime/outside.h"
#include "runtime/runs/setup.h"

namespace sluice::runtime {
namespace {

// The spelling is that of the applications that read these variables.
constexpr std::string_view status_variable = "ReceivetaskCallbackeStatus";
constexpr std::string_view message_variable = "ReceivetaskCallbackeMsg";

void set_status(Run& run, const Attempt& attempt, std::string_view status) {
    Attempt& edited = run.root.attempts.edit(attempt);
    edited.status = status;
    edited.update_time = run.command.now();
}

Work work_of(Run& run, const Attempt& attempt, const bpmn::Chain& chain) {
    return {.executor = attempt.executor,
            .config = handling_of(chain, run.command.engine().handlers.get()).config.text(),
            .params = "{}",
            .token = attempt.id,
            .instance_id = attempt.instance_id,
            .node_id = chain.id,
            .calls_back = !attempt.callback_node_id.empty(),
            .run_id = attempt.run_id.value_or(attempt.root_id),
            .attempt = attempt.number};
}

/// The job stands alone, since it must outlive an instance that is cancelled.
void order_cancellation(Run& run, const Execution& execution, const Attempt& attempt) {
    if (attempt.executor.empty() || attempt.executor == "localApp") return;
    const Work work = work_of(run, attempt, *execution.process->find(attempt.node_id)->chain);
    Job job = new_job(run.command, handlers::cancel_work);
    job.element_id = attempt.node_id;
    job.configuration = attempt.instance_id;
    job.tenant = execution.tenant;
    job.exclusive = false;
    job.payload = to_text(Json::array({work.executor, work.config, work.token, work.calls_back}));
    Root& outbox = run.command.new_root(job.id);
    add_job(outbox, std::move(job));
}

/// A callback can overtake the answer to its own submission, which is still worth recording.
bool has_been_submitted(Command& command, const bpmn::Chain& chain) {
    const auto answer = command.answers().find(chain.id + "#0");
    return answer != command.answers().end() && !answer->second.failed;
}

void hand_over(Run& run, const Execution& token, const Attempt& attempt) {
    const bpmn::Chain& chain = *token.node->chain;
    const StepSetup setup = setup_of(run, token);
    if (!setup.problem.empty()) throw FinalFailure(setup.problem);
    Attempt& submitted = run.root.attempts.edit(attempt);
    // The operator may have mapped its handler since the attempt was opened.
    submitted.executor = setup.executor;
    Work work = work_of(run, attempt, chain);
    work.params = parameters_of(run, token);
    const auto submit = [&outside = run.command.outside(), work](const std::string& /*key*/) {
        const Submission submission = outside.submit(work);
        return to_text(
            Json::array({submission.external_id, submission.log, work.params, submission.result.value_or("")}));
    };
    const Json submission = parse_json(run.command.call_outside(chain.id, submit));
    if (submission[0] != "") submitted.external_id = submission[0];
    if (submission[1] != "") submitted.log = submission[1];
    submitted.request = submission.size() > 2 ? submission[2].get<std::string>() : work.params;
    if (submission.size() > 3 && submission[3] != "") submitted.result = submission[3];
    set_limit(run, token, handlers::step_silence, setup.policy.silence, run.command.now());
}

}  // namespace

bool needs_no_confirmation(Run& run, const Execution& token) {
    const bpmn::Chain* chain = token.node->chain;
    return chain && chain->confirm == token.node && !setup_of(run, token).manual;
}

void open_attempt(Run& run, const Execution& token) {
    if (is_skipped(run, token)) return;
    const bpmn::Chain& chain = *token.node->chain;
    const StepSetup setup = setup_of(run, token);
    Attempt attempt;
    attempt.id = new_secret();
    attempt.execution_id = token.id;
    attempt.instance_id = token.instance_id;
    attempt.root_id = token.root_id;
    attempt.node_id = chain.id;
    attempt.callback_node_id = setup.calls_back ? chain.wait->id : "";
    attempt.executor = setup.executor;
    attempt.status = statuses::init;
    if (std::string log = run.command.outside().log_of(attempt.executor, attempt.id); !log.empty()) attempt.log = log;
    attempt.run_id = run_id_of(run.root, token);
    attempt.number = next_attempt_number(run, token);
    attempt.create_time = attempt.update_time = run.command.now();
    run.root.attempts.insert(std::move(attempt));
    set_limit(run, token, handlers::step_deadline, setup.policy.deadline, run.command.now());
}

void submit_attempt(Run& run, const Execution& token) {
    const bpmn::Chain& chain = *token.node->chain;
    if (!run.root.attempts.first_of(token.id)) return complete(run, token);
    const Attempt& attempt = *run.root.attempts.first_of(token.id);
    // A job may be heard of although a crash lost the record of its submission. Submitting again only finds its id.
    const bool unrecorded = attempt.executor == "slurm" && attempt.status == statuses::running;
    if (attempt.status == statuses::init || unrecorded || has_been_submitted(run.command, chain))
        hand_over(run, token, attempt);
    if (!attempt.is_final()) {
        set_status(run, attempt, attempt.callback_node_id.empty() ? statuses::success : statuses::running);
    }
    if (attempt.is_final()) clear_limits(run, token);
    chain.wait ? complete(run, token) : check_attempt(run, token);
}

void await_callback(Run& run, const Execution& token) {
    if (token.node->kind != Kind::ChainWait || token.suspended || !token.visit.start) return;
    if (const Attempt* attempt = run.root.attempts.first_of(token.id)) {
        if (!attempt->is_final()) return;
        set_variable(run, token, status_variable, Value::string(attempt->status), Reach::Local);
        set_variable(run, token, message_variable, text_or_null(attempt->message), Reach::Local);
    }
    complete(run, token);
}

void resume_attempt(Run& run, const Execution& token) {
    const Attempt* attempt = run.root.attempts.first_of(token.id);
    if (attempt && attempt->status == statuses::init) {
        set_limit(run, token, handlers::step_deadline, setup_of(run, token).policy.deadline, run.command.now());
    }
    await_callback(run, token);
}

void fail_attempt(Run& run, const Execution& token, const std::string& message) {
    const Attempt* attempt = run.root.attempts.first_of(token.id);
    if (!attempt || attempt->is_final()) return;
    set_status(run, *attempt, statuses::failed);
    run.root.attempts.edit(*attempt).message = message;
    order_cancellation(run, token, *attempt);
    clear_limits(run, token);
    // A submission that was to be tried later has only the failure left to pass on.
    for (const Job* job : run.root.jobs.of(token.id)) {
        if (job->state == JobState::Timer) run.root.jobs.edit(*job).state = JobState::Ready;
    }
    await_callback(run, token);
}

void check_attempt(Run& run, const Execution& token) {
    const Attempt* attempt = run.root.attempts.first_of(token.id);
    if (attempt && attempt->status != statuses::success) {
        throw FinalFailure(
            attempt->message.value_or(fmt::format("'{}' reported a failure with no message", attempt->node_id)));
    }
    close_attempt(run, token);
    complete(run, token);
}

void close_attempt(Run& run, const Execution& execution) {
    const Attempt* attempt = run.root.attempts.first_of(execution.id);
    if (!attempt) return;
    if (!attempt->is_final()) {
        set_status(run, *attempt, statuses::cancelled);
        order_cancellation(run, execution, *attempt);
    }
    clear_limits(run, execution);
    reset_retries(run, execution);
    remove_variable(run, execution, status_variable, Reach::Local);
    remove_variable(run, execution, message_variable, Reach::Local);
    run.root.attempts.remove(*attempt);
}

void restart_attempt(Run& run, const Job& job) {
    const Execution* token = run.root.executions.find(job.execution_id);
    const Attempt* attempt = token ? run.root.attempts.first_of(token->id) : nullptr;
    if (!attempt || attempt->status == statuses::success || job.handler != handlers::continuation) return;
    const Node& submit = *token->node->chain->submit;
    close_attempt(run, *token);
    close_visit(run, *token, Ending::cancellation());
    arrive(run, *token, submit, {token->visit.number});
    open_attempt(run, *token);

    Job& revived = run.root.jobs.edit(job);
    revived.element_id = submit.id;
    revived.element_name = submit.name;
    revived.failure.reset();
    revived.payload.reset();
}

void cancel_work(Command& command, const Job& job) {
    const Json parts = parse_json(job.payload.value_or(""));
    const Work work{parts[0], parts[1], "{}", parts[2], job.configuration.value_or(""), job.element_id, parts[3]};
    command.call_outside(job.element_id, [&outside = command.outside(), work](const std::string& /*key*/) {
        outside.cancel(work);
        return std::string();
    });
}

}  // namespace sluice::runtime
