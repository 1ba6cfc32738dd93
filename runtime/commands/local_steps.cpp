#include "runtime/commands/local_steps.h"

#include <nlohmann/json.hpp>

#include "runtime/interpreter/evaluate.h"
#include "runtime/runs/handlers.h"
#include "runtime/store/local_steps.h"

namespace sluice::runtime {
namespace {

/// Empty if the model names none, or its expression cannot be evaluated yet.
std::string assignee(Run& run, const Execution& token) {
    const auto* task = std::get_if<bpmn::UserTask>(&token.node->chain->last->details);
    try {
        return task ? evaluate_text(run, task->assignee, token).value_or("") : "";
    } catch (const Error&) {
        return "";
    }
}

std::string user_of(Run& run, const Execution& token) {
    if (std::string user = assignee(run, token); !user.empty()) return user;
    for (const Execution* at = &token; at; at = run.root.executions.find(run.root.instance_of(*at).caller_id)) {
        const Value user = get_variable(run, *at, "userId").value_or(Value());
        if (!user.is_null() && !user.to_string().empty()) return user.to_string();
    }
    return run.root.executions.find(run.root.id)->start_user.value_or("");
}

std::string application_of(const Engine& engine, const bpmn::Chain& chain) {
    const Handling handling = handling_of(chain, engine.handlers.get());
    const Json config = parse_json(handling.config.text());
    const auto named = config.find("application");
    return named != config.end() && named->is_string() ? named->get<std::string>() : chain.id;
}

}  // namespace

void assign_local_steps(Engine& engine) {
    for (const Attempt& attempt : store::unassigned_local_steps(engine.database())) {
        engine.run({}, [&](Command& command) {
            Run run(command, command.root(attempt.root_id));
            if (!run.root.attempts.find(attempt.id)) return;
            const Execution& token = *run.root.executions.find(attempt.execution_id);
            command.also(
                store::assign_local_step(attempt.id, user_of(run, token), application_of(engine, *token.node->chain)));
        });
    }
}

}  // namespace sluice::runtime
