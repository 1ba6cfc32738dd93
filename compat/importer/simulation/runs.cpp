#include "compat/importer/simulation/runs.h"

#include "bpmn/load/limits.h"
#include "runtime/commands/runs.h"

namespace sluice::importer {
namespace {

using namespace runtime;

std::vector<const Variable*> variables_of(const Root& root) {
    std::vector<const Variable*> variables = root.variables.of(root.id);
    const auto pack = root.closed.packs.find(root.id);
    if (pack == root.closed.packs.end()) return variables;
    for (const Variable& variable : pack->second.variables) {
        if (variable.owner() == root.id) variables.push_back(&variable);
    }
    return variables;
}

}  // namespace

void add_run(const Root& root, const Definitions& definitions, store::BulkLoad& load) {
    const Execution* running = root.executions.find(root.id);
    const Execution* instance = running;
    for (const PastInstance& past : root.closed.instances) {
        if (past.id == root.id && past.caller_instance_id.empty()) instance = &past;
    }
    if (!instance || !definitions.has_long_running_steps(instance->definition_id)) return;

    std::string run_id = root.id;
    NamedValues parameters;
    for (const Variable* variable : variables_of(root)) {
        const std::string text = variable->name == "runId" ? variable->value.to_string() : "";
        if (!text.empty() && text.size() <= bpmn::max_name_length) run_id = text;
        // These report the last callback.
        if (!variable->name.starts_with("ReceivetaskCallbacke"))
            parameters.emplace_back(variable->name, variable->value);
    }
    load.add_run(run_id, *instance, running != nullptr, as_object(parameters));
}

}  // namespace sluice::importer
