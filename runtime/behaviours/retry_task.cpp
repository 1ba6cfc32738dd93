#include "runtime/behaviours/retry_task.h"

#include "runtime/engine/engine.h"
#include "runtime/interpreter/variables.h"
#include "runtime/rewind/drawn.h"
#include "runtime/rewind/move.h"
#include "runtime/rewind/rewind.h"
#include "runtime/runs/handlers.h"

namespace sluice::runtime {
namespace {

/// Empty if no task led to the token's visit.
std::string task_before(const Trail& trail, const Execution& token) {
    for (const Trail::Step* step = trail.find(token.visit.number); step;) {
        if (step->node && (step->node->chain || is_drawn_task(*step->node))) return drawn_id(*step->node);
        step = step->causes.empty() ? nullptr : trail.find(step->causes.front());
    }
    return {};
}

void redirect(Run& run, const Execution& token, const std::string& variable, const std::string& named) {
    const Execution& instance = run.root.instance_of(token);
    const Trail trail = read_trail(run);
    const std::string target = named.empty() ? task_before(trail, token) : named;
    if (target.empty())
        fail(Fault::Invalid, "'{}' needs the node to retry in the variable {}", token.activity_id, variable);
    const Node& node = require_node(*instance.process, target);

    if (const auto visits = trail.visits_to(instance, target); !visits.empty()) {
        apply_rewind(run, trail, plan_rewind(trail, visits), target);
        if (token.gone) return;
        cancel_for_move(run, token, target);
    } else {
        move_tokens(run, instance, {&token}, {&node}, target);
    }
    require_able_to_end(run.root, instance);
}

}  // namespace

void plan_redirection(Run& run, const Task& task, const Execution& token) {
    const auto& settings = run.command.engine().handlers;
    std::string variable = settings ? settings->retry_variable : HandlerSettings().retry_variable;
    std::string named = get_variable(run, task, variable).value_or(Value()).to_string();
    // It must not decide where the next failure goes.
    remove_variable(run, task, variable);
    run.plan([variable = std::move(variable), named = std::move(named)](
                 Run& running, const Execution& waiting) { redirect(running, waiting, variable, named); },
             token);
}

}  // namespace sluice::runtime
