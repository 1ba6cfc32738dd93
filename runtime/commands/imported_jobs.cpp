#include "runtime/commands/imported_jobs.h"

#include <functional>
#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "runtime/behaviours/behaviour.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/interpreter/flow.h"

namespace sluice::runtime {

void deliver_trigger(Run& run, const Execution& token) {
    const Behaviour::Action action = token.node->triggerable ? take_trigger : behaviour_of(token.node->kind).trigger;
    if (!action) throw FinalFailure(fmt::format("'{}' is not waiting for a trigger", token.activity_id));
    action(run, token);
}

void leave_in_job(Run& run, const Execution& token, const Job& job) {
    if (token.node->kind != Kind::ExclusiveGateway) return leave_now(run, token);
    const std::string chosen = parse_json(job.configuration.value_or("{}")).value("sequenceFlowId", "");
    for (const bpmn::SequenceFlow* flow : token.node->outgoing) {
        if (flow->id == chosen) return leave_by(run, token, *flow);
    }
    behaviour_of(token.node->kind).enter(run, token);
}

void return_from_call(Run& run, const Execution& token) {
    const Execution* called = run.root.executions.first_where(token.id, std::mem_fn(&Execution::is_instance));
    called ? end_instance(run, *called, {}) : complete(run, token);
}

}  // namespace sluice::runtime
