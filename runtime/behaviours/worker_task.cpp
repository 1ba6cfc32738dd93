#include "runtime/behaviours/worker_task.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "runtime/behaviours/errors.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/mappings.h"

namespace sluice::runtime {

using bpmn::WorkerTask;

namespace {

/// A task whose class or bean is bound to a topic has no mappings.
const WorkerTask& model_of(const Execution& token) {
    static const WorkerTask bound;
    return token.node->kind == Kind::WorkerTask ? token.node->as<WorkerTask>() : bound;
}

}  // namespace

void enter_worker_task(Run& run, const Execution& token) {
    offer_to_workers(run, token, evaluate_text(run, model_of(token).topic, token).value_or(""));
}

void offer_to_workers(Run& run, const Execution& token, const std::string& topic) {
    if (topic.empty()) fail(Fault::Execution, "The topic of '{}' is empty", token.activity_id);
    Job job = new_job(run, token, handlers::worker);
    job.type = JobType::Worker;
    job.configuration = topic;
    add_job(run.root, std::move(job));
}

NamedValues worker_inputs(Run& run, const Execution& token) {
    const WorkerTask& task = model_of(token);
    if (!task.inputs.empty() || task.withhold_variables) return mapped_values(run, task.inputs, token);
    std::map<std::string, Value> visible = all_variables(run, token);
    if (const auto* delegate = std::get_if<bpmn::Delegate>(&token.node->details)) {
        for (const auto& [name, field] : delegate->fields) visible[name] = evaluate(run, field, token);
    }
    return {visible.begin(), visible.end()};
}

void apply_worker_result(Run& run, const Execution& token, const WorkerResult& result) {
    const WorkerTask& task = model_of(token);
    task.outputs.empty() ? set_variables(run, token, result.variables)
                         : map_offered(run, task.outputs, result.variables, token);
    result.error_code ? throw_error(run, token, *result.error_code) : complete(run, token);
}

void postpone_worker_result(Run& run, Job& job, const WorkerResult& result) {
    const Execution& token = *run.root.executions.find(job.execution_id);
    drop_variables_aside(run, token);
    for (const auto& [name, value] : result.variables) set_aside(run, token, name, value);
    job.payload = JsonWriter().begin_object().field("errorCode", result.error_code).end_object().take();
}

void apply_postponed_result(Run& run, const Execution& token, const Job& job) {
    const Json code = parse_json(job.payload.value_or("")).at("errorCode");
    WorkerResult result{{}, code.is_null() ? Text() : code.get<std::string>()};
    for (const Variable* variable : variables_aside(run.root, token))
        result.variables.emplace_back(variable->name, variable->value);
    drop_variables_aside(run, token);
    apply_worker_result(run, token, result);
}

}  // namespace sluice::runtime
