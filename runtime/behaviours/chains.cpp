#include "runtime/behaviours/chains.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/objects.h"
#include "runtime/outside.h"
#include "runtime/store/steps.h"

namespace sluice::runtime {
namespace {

// The spelling is that of the applications that read these variables.
constexpr std::string_view status_variable = "ReceivetaskCallbackeStatus";
constexpr std::string_view message_variable = "ReceivetaskCallbackeMsg";

/// A called process belongs to its caller's run.
Text run_id(Run& run, const Execution& token) {
    for (const Execution* at = &token; at; at = run.root.executions.find(run.root.instance_of(*at).caller_id)) {
        const Value id = get_variable(run, *at, "runId").value_or(Value());
        if (!id.is_null()) return id.to_string();
    }
    return std::nullopt;
}

std::string parameters(Run& run, const Execution& token) {
    const Text id = run_id(run, token);
    if (!id) return "{}";
    return store::node_parameters(run.command.database(), {token.definition_id, *id, token.node->chain->id})
        .value_or("{}");
}

void set_status(Run& run, const Attempt& attempt, std::string_view status) {
    Attempt& edited = run.root.attempts.edit(attempt);
    edited.status = status;
    edited.update_time = run.command.now();
}

Work work_of(const Attempt& attempt, const bpmn::Chain& chain) {
    return {.executor = attempt.executor,
            .config = chain.config.text(),
            .params = "{}",
            .token = attempt.id,
            .instance_id = attempt.instance_id,
            .node_id = chain.id,
            .calls_back = chain.wait != nullptr,
            .run_id = attempt.run_id.value_or(attempt.root_id),
            .attempt = attempt.number};
}

/// The job stands alone, since it must outlive an instance that is cancelled.
void order_cancellation(Run& run, const Execution& execution, const Attempt& attempt) {
    const Work work = work_of(attempt, *execution.process->find(attempt.node_id)->chain);
    Job job = new_job(run.command, handlers::cancel_work);
    job.element_id = attempt.node_id;
    job.configuration = attempt.instance_id;
    job.tenant = execution.tenant;
    job.exclusive = false;
    job.payload = to_text(Json::array({work.executor, work.config, work.token, work.calls_back}));
    Root& outbox = run.command.new_root(job.id);
    add_job(outbox, std::move(job));
}

}  // namespace

bool needs_no_confirmation(Run& run, const Execution& token) {
    const bpmn::Chain* chain = token.node->chain;
    if (!chain || chain->confirm != token.node) return false;
    const Json saved = parse_json(parameters(run, token));
    const auto mode = saved.find("executeMode");
    return mode != saved.end() && mode->is_string() ? to_upper(mode->get<std::string>()) != "MANUAL" : !chain->manual;
}

void open_attempt(Run& run, const Execution& token) {
    if (is_skipped(run, token)) return;
    const bpmn::Chain& chain = *token.node->chain;
    Attempt attempt;
    attempt.id = new_secret();
    attempt.execution_id = token.id;
    attempt.instance_id = token.instance_id;
    attempt.root_id = token.root_id;
    attempt.node_id = chain.id;
    attempt.callback_node_id = chain.wait ? chain.wait->id : "";
    attempt.executor = chain.executor;
    attempt.status = statuses::init;
    attempt.run_id = run_id(run, token);
    attempt.create_time = attempt.update_time = run.command.now();
    run.root.attempts.insert(std::move(attempt));
}

void submit_attempt(Run& run, const Execution& token) {
    const bpmn::Chain& chain = *token.node->chain;
    if (!run.root.attempts.first_of(token.id)) return complete(run, token);
    const Attempt& attempt = *run.root.attempts.first_of(token.id);
    if (attempt.status == statuses::init) {
        Work work = work_of(attempt, chain);
        work.params = parameters(run, token);
        const auto submit = [&outside = run.command.outside(), work](const std::string& /*key*/) {
            const Submission submission = outside.submit(work);
            return to_text(Json::array({submission.external_id, submission.log}));
        };
        const Json submission = parse_json(run.command.call_outside(chain.id, submit));
        Attempt& submitted = run.root.attempts.edit(attempt);
        submitted.request = work.params;
        if (submission[0] != "") submitted.external_id = submission[0];
        if (submission[1] != "") submitted.log = submission[1];
    }
    if (!attempt.is_final()) set_status(run, attempt, chain.wait ? statuses::running : statuses::success);
    if (!chain.wait) close_attempt(run, token);
    complete(run, token);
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
        if (attempt->executor != "localApp") order_cancellation(run, execution, *attempt);
    }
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
