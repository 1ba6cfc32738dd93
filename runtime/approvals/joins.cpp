#include "runtime/approvals/joins.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/approvals/clocks.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/rejection.h"
#include "runtime/behaviours/gateways.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::runtime {
namespace {

using bpmn::Join;

std::string fork_key(const Node& fork) { return "fork " + fork.id; }

bool concerns(const Root& root, const Join& join, const Execution& child) {
    if (!is_token(root, child)) return false;
    return child.node == join.gateway ? child.visit.type != visit_types::firing : join.between[child.node->index];
}

/// How the paths of one join stand in one scope.
struct Standing {
    Standing(const Root& root, const Execution& scope, const Join& join) {
        std::vector<bool> alive(join.paths.size());
        for (const Execution* child : root.executions.of(scope.id)) {
            if (!concerns(root, join, *child)) {
                goes_on_elsewhere = goes_on_elsewhere || is_token(root, *child);
            } else if (child->node != join.gateway) {
                for (std::size_t path = 0; path < alive.size(); ++path) {
                    if (join.paths[path][child->node->index]) alive[path] = true;
                }
            } else {
                ++(!is_parked(*child) ? coming : child->visit.type == visit_types::loss ? lost : arrived);
            }
        }
        coming += static_cast<int>(std::count(alive.begin(), alive.end(), true));
    }

    int arrived = 0;
    int lost = 0;
    int coming = 0;
    bool goes_on_elsewhere = false;
};

/// The paths that lose count among the causes of the firing, so that a rewind across it brings them back.
const Execution& gather(Run& run, const Execution& scope, const Join& join, std::string_view outcome, bool fires) {
    std::vector<int> causes;
    cancel_paths(run, scope, join, outcome, causes);
    const Execution& token = spawn(run, scope);
    fires ? pass_join(run, token, *join.gateway, std::move(causes))
          : arrive(run, token, *join.gateway, std::move(causes));
    return token;
}

void give_up(Run& run, const Execution& scope, const Join& join, std::string_view outcome) {
    lose_path(run, gather(run, scope, join, outcome, false),
              fmt::format("Too few paths have reached '{}'", join.gateway->id));
}

/// A timeout counts from the fork, and afresh each time that is passed.
void keep_timer(Run& run, const Execution& scope, const Join& join) {
    const std::string round = to_text(Json{{"forkVisit", noted(scope.approval, fork_key(*join.fork))}});
    const auto is_current = [&](const Job& job) {
        return job.handler == handlers::join_timeout && job.element_id == join.gateway->id &&
               job.configuration == round;
    };
    if (run.root.jobs.first_where(scope.id, is_current)) return;
    stop_clocks(run, scope, handlers::join_timeout, join.gateway);
    const Time due = calendar_of(run, *join.gateway).after(run.command.now(), join.timeout);
    set_clock(run, scope, *join.gateway, handlers::join_timeout, due, round);
}

bool review(Run& run, const Execution& scope, const Join& join) {
    const Standing paths(run.root, scope, join);
    const int needed = std::max(join.count, 1);
    if (paths.arrived + paths.lost + paths.coming == 0) {
        stop_clocks(run, scope, handlers::join_timeout, join.gateway);
        return false;
    }
    if (paths.arrived >= needed && (join.policy == Join::Policy::Min || paths.coming == 0)) {
        gather(run, scope, join, outcomes::skipped, true);
    } else if (paths.arrived + paths.coming >= needed) {
        if (join.policy == Join::Policy::Timeout) keep_timer(run, scope, join);
        return false;
    } else if (paths.lost == 0 && paths.goes_on_elsewhere) {
        // The model has led a path away from the join, and that path decides what becomes of the instance.
        std::vector<int> unlinked;
        cancel_paths(run, scope, join, outcomes::skipped, unlinked);
    } else {
        give_up(run, scope, join, outcomes::skipped);
    }
    return true;
}

bool has_tolerant_join(const bpmn::Process& process) { return process.rules && process.rules->has_tolerant_join; }

}  // namespace

void pass_fork(Run& run, const Execution& token) {
    note(run.edit(*run.root.parent_of(token)).approval, fork_key(*token.node), token.visit.number);
}

void note_path(Run& run, const Execution& token, const Task& task) {
    for (const Execution* at = &token; !at->is_instance(); at = run.root.parent_of(*at)) {
        if (at->node->rules->within.empty() || is_round(run.root, *at)) continue;
        const Join& join = *at->node->rules->within.front();
        const Execution& scope = *run.root.parent_of(*at);
        std::string group = digest(scope.id + join.fork->id + to_text(noted(scope.approval, fork_key(*join.fork))));
        std::erase(group, '-');
        Text& notebook = run.root.tasks.edit(task).approval;
        note(notebook, "group", group);
        note(notebook, "fork", join.fork->id);
        return note(notebook, "join", parse_json(join.condition));
    }
}

bool review_joins(Run& run) {
    const auto& models = run.root.models;
    if (std::none_of(models.begin(), models.end(),
                     [](const auto& model) { return has_tolerant_join(*model.second); })) {
        return false;
    }
    const std::vector<const Execution*> executions = run.root.executions.all();
    // The youngest scopes are the innermost.
    for (auto each = executions.rbegin(); each != executions.rend(); ++each) {
        const Execution& scope = **each;
        if (!scope.scope || scope.suspended || !has_tolerant_join(*scope.process)) continue;
        for (const Join& join : scope.process->rules->joins) {
            const bool here =
                join.is_tolerant() && join.gateway->parent == (scope.is_instance() ? nullptr : scope.node);
            if (here && review(run, scope, join)) return true;
        }
    }
    return false;
}

void time_out(Run& run, const Execution& scope, const Job& job) {
    // A migration may have taken the gateway or its policy away.
    const Node* gateway = scope.process->find(job.element_id);
    const Join* join = gateway ? bpmn::tolerant_join_of(*gateway) : nullptr;
    if (!join) return;
    Standing(run.root, scope, *join).arrived >= join->count ? void(gather(run, scope, *join, outcomes::timeout, true))
                                                            : give_up(run, scope, *join, outcomes::timeout);
}

void cancel_paths(Run& run, const Execution& scope, const Join& join, std::string_view outcome,
                  std::vector<int>& visits, const Execution* spared) {
    stop_clocks(run, scope, handlers::join_timeout, join.gateway);
    for (const Execution* child : run.root.executions.of(scope.id)) {
        if (child == spared || child->gone || !concerns(run.root, join, *child)) continue;
        visits.push_back(child->visit.number);
        if (!is_parked(*child)) {
            const std::string_view action = outcome == outcomes::timeout ? actions::timeout : actions::skip;
            write_log(run, *child, action, {}, holders_below(run, *child)).user.reset();
        }
        discard(run, *child, Ending::cancellation(std::string(outcome)));
    }
}

}  // namespace sluice::runtime
