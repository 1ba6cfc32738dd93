#include "runtime/behaviours/worker_task.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"
#include "runtime/behaviours/errors.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/mappings.h"
#include "runtime/interpreter/packed_values.h"

namespace sluice::runtime {

using bpmn::WorkerTask;

void enter_worker_task(Run& run, const Execution& token) {
    Job job = new_job(run, token, handlers::worker);
    job.type = JobType::Worker;
    job.configuration = evaluate_text(run, token.node->as<WorkerTask>().topic, token);
    if (job.configuration.value_or("").empty()) fail(Fault::Execution, "The topic of '{}' is empty", token.activity_id);
    add_job(run.root, std::move(job));
}

NamedValues worker_inputs(Run& run, const Execution& token) {
    const auto& task = token.node->as<WorkerTask>();
    if (!task.inputs.empty() || task.withhold_variables) return mapped_values(run, task.inputs, token);
    const std::map<std::string, Value> visible = all_variables(run, token);
    return {visible.begin(), visible.end()};
}

void apply_worker_result(Run& run, const Execution& token, const WorkerResult& result) {
    const auto& task = token.node->as<WorkerTask>();
    task.outputs.empty() ? set_variables(run, token, result.variables)
                         : map_offered(run, task.outputs, result.variables, token);
    result.error_code ? throw_error(run, token, *result.error_code) : complete(run, token);
}

std::string pack_worker_result(const WorkerResult& result) {
    return JsonWriter()
        .begin_object()
        .key("variables")
        .raw(pack_values(result.variables))
        .field("errorCode", result.error_code)
        .end_object()
        .take();
}

WorkerResult unpack_worker_result(std::string_view payload) {
    const Json packed = parse_json(payload);
    const Json& code = packed.at("errorCode");
    return {unpack_values(packed.at("variables")), code.is_null() ? Text() : code.get<std::string>()};
}

}  // namespace sluice::runtime
