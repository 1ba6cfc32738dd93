#include "runtime/behaviours/behaviour.h"

#include "runtime/behaviours/call_activity.h"
#include "runtime/behaviours/chains.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/gateways.h"
#include "runtime/behaviours/http_task.h"
#include "runtime/behaviours/mail_task.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/behaviours/script_task.h"
#include "runtime/behaviours/shell_task.h"
#include "runtime/behaviours/throws.h"
#include "runtime/behaviours/user_task.h"
#include "runtime/behaviours/worker_task.h"
#include "runtime/delegates/delegates.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"

namespace sluice::runtime {
namespace {

void wait(Run& /*run*/, const Execution& /*token*/) {}

template <Behaviour::Action work>
void unless_skipped(Run& run, const Execution& token) {
    is_skipped(run, token) ? complete(run, token) : work(run, token);
}

void enter_expression_task(Run& run, const Execution& token) {
    // Flowable waits for the trigger of such a task even if it is skipped.
    if (is_skipped(run, token)) return finish_work(run, token);
    const auto& task = token.node->as<bpmn::ExpressionTask>();
    if (const std::string* topic = topic_of(run.command.engine(), task.expression))
        return offer_to_workers(run, token, *topic);
    Value result = evaluate(run, task.expression, token);
    if (!task.result_variable.empty()) {
        const auto store = task.transient_result ? set_transient : set_variable;
        store(run, token, task.result_variable, std::move(result), task.local_result ? Reach::Local : Reach::Nearest);
    }
    finish_work(run, token);
}

void refuse(Run& /*run*/, const Execution& token) { cannot_run(*token.node, token.node->as<bpmn::Unsupported>().what); }

}  // namespace

Behaviour behaviour_of(Kind kind) {
    switch (kind) {
        case Kind::StartEvent:
        case Kind::PlainTask: return {complete};
        case Kind::EndEvent:
        case Kind::ThrowEvent: return {throw_event};
        case Kind::CatchEvent:
        case Kind::BoundaryEvent: return {await_event, trigger_event};
        case Kind::UserTask: return {enter_user_task};
        case Kind::ExpressionTask: return {enter_expression_task};
        case Kind::DelegateTask: return {unless_skipped<enter_delegate_task>};
        case Kind::HttpTask: return {unless_skipped<enter_http_task>};
        case Kind::WorkerTask: return {unless_skipped<enter_worker_task>};
        case Kind::EventGateway: return {enter_event_gateway};
        case Kind::ScriptTask: return {unless_skipped<enter_script_task>};
        case Kind::MailTask: return {unless_skipped<enter_mail_task>};
        case Kind::ShellTask: return {unless_skipped<enter_shell_task>};
        case Kind::ReceiveTask: return {unless_skipped<wait>, complete};
        case Kind::CallActivity: return {enter_call_activity};
        case Kind::SubProcess: return {enter_sub_process};
        case Kind::ExclusiveGateway: return {enter_exclusive_gateway};
        case Kind::ParallelGateway: return {enter_parallel_gateway};
        case Kind::InclusiveGateway: return {enter_inclusive_gateway};
        case Kind::ChainSubmit: return {submit_attempt, nullptr, open_attempt};
        case Kind::ChainWait: return {await_callback};
        case Kind::ChainCheck: return {check_attempt};
        case Kind::Unsupported: break;
    }
    return {unless_skipped<refuse>};
}

void cannot_run(const Node& node, std::string_view need) {
    throw FinalFailure(fmt::format("'{}' (line {}) needs {}, which Sluice cannot run", node.id, node.line, need));
}

}  // namespace sluice::runtime
