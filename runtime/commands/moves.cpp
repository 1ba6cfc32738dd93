#include "runtime/commands/moves.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/approvals/log.h"
#include "runtime/approvals/undoing.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/drawn.h"
#include "runtime/rewind/move.h"
#include "runtime/rewind/rewind.h"
#include "runtime/runs/drawing.h"
#include "runtime/store/runs.h"

namespace sluice::runtime {
namespace {

using Steps = std::vector<const Trail::Step*>;
using Tokens = std::vector<const Execution*>;

void log_move(Run& run, const Execution& instance, const std::string& targets) {
    if (instance.process->rules) write_log(run, instance, actions::move, "To " + targets);
}

RewindReport report_on(const Root& root, const Trail& trail, const RewindPlan& plan) {
    RewindReport report;
    std::set<std::pair<const void*, std::string_view>> listed;
    const auto add = [&](std::vector<std::string>& list, const std::string& id) {
        if (listed.emplace(&list, id).second) list.push_back(id);
    };
    for (const auto& [number, step] : trail.steps()) {
        if (!step.node || !(step.node->chain || is_drawn_task(*step.node))) continue;
        if (plan.undone.contains(number)) {
            add(report.reset, drawn_id(*step.node));
        } else if (step.state == Trail::State::Open && !step.loop && step.node->kind != Kind::SubProcess) {
            const auto dead = [](const Job& job) { return job.state == JobState::Dead; };
            add(root.jobs.first_where(step.holder->id, dead) ? report.failed : report.kept, drawn_id(*step.node));
        }
    }
    return report;
}

/// Naming a multi-instance activity or a chain names it whole.
Tokens tokens_named(const Root& root, const Execution& instance, const std::vector<std::string>& ids) {
    const Tokens executions = root.subtree(instance);
    Tokens named;
    for (const std::string& id : ids) {
        const Node* node = instance.process->find(id);
        const auto is_named = [&](const Execution* each) {
            if (!node || !each->node || is_round(root, *each) || !is_token(root, *each)) return false;
            if (!node->chain) return each->node == node;
            return node->chain->wrapper ? each->node == node->chain->wrapper : each->node->chain == node->chain;
        };
        if (std::none_of(executions.begin(), executions.end(), is_named)) {
            fail(Fault::Conflict, "No token of the instance '{}' is at '{}'", instance.id, id);
        }
        for (const Execution* each : executions) {
            if (is_named(each) && std::find(named.begin(), named.end(), each) == named.end()) named.push_back(each);
        }
    }
    return named;
}

void relocate(Run& run, const Repairer& by, const Execution& instance, const Tokens& tokens,
              const std::vector<std::string>& start) {
    std::vector<const Node*> targets;
    targets.reserve(start.size());
    for (const std::string& id : start) targets.push_back(&require_node(*instance.process, id));
    const std::string names = fmt::format("{}", fmt::join(start, ","));
    log_move(run, instance, names);
    RepairRecord record(run, by, instance, names);
    record.watch_tokens();
    const Trail trail = read_trail(run);
    const auto is_passed = [&](const std::string& id) { return trail.is_passed(instance, id); };

    const bool rewinds = !start.empty() && std::all_of(start.begin(), start.end(), is_passed);
    bool moves_tokens = true;
    if (rewinds) {
        Steps visits;
        for (const std::string& id : start) {
            for (const Trail::Step* visit : trail.visits_to(instance, id)) visits.push_back(visit);
        }
        const RewindPlan plan = plan_rewind(trail, visits);
        record.note_undone(report_on(run.root, trail, plan).reset);
        undo_decisions(run, trail, plan);
        apply_rewind(run, trail, plan, names);
        moves_tokens = !std::all_of(tokens.begin(), tokens.end(), std::mem_fn(&Execution::gone));
        if (moves_tokens) {
            for (const Execution* token : tokens) cancel_for_move(run, *token, names);
        }
    } else {
        if (tokens.empty())
            fail(Fault::Invalid, "Name the activities to cancel, or only steps that are passed to return to");
        move_tokens(run, instance, tokens, targets, names);
    }
    if (moves_tokens) require_able_to_end(run.root, instance);
    run.drain();
    record.write(rewinds ? repairs::rewind : repairs::move);
}

/// All that an instance has done follows a task that lies before the node where it was started.
RewindReport start_earlier(Run& run, const Trail& trail, const Execution& instance, const Node& task, bool dry_run) {
    const RewindPlan plan = plan_undoing_all(trail);
    RewindReport report = report_on(run.root, trail, plan);
    report.reset.insert(report.reset.begin(), task.id);
    if (dry_run) return report;
    log_move(run, instance, task.id);
    undo_decisions(run, trail, plan);
    apply_rewind(run, trail, plan, task.id);
    start_at(run, instance, task.id);
    run.command.also(store::store_passed(instance.id, tasks_passed_over(*instance.process, task)));
    run.drain();
    return report;
}

RewindReport go_back(Run& run, const Execution& instance, const Rewind& request) {
    const Trail trail = read_trail(run);
    Steps targets = trail.visits_to(instance, request.target);
    if (targets.empty()) {
        const Node& node = require_node(*instance.process, request.target);
        const std::vector<const Node*> before = tasks_before_start(instance);
        if (std::find(before.begin(), before.end(), &node) != before.end()) {
            return start_earlier(run, trail, instance, node, request.dry_run);
        }
        fail(Fault::Conflict, "Cannot rewind to '{}': it is not passed, and no token is at it{}", node.id,
             entry_of(node).parent
                 ? ". A step within a finished multi-instance activity is redone by rewinding to that activity"
                 : "");
    }
    RewindPlan plan = plan_rewind(trail, targets);
    if (request.all_branches) {
        for (const Trail::Step* first : other_branches(trail, plan, instance)) targets.push_back(first);
        plan = plan_rewind(trail, targets);
    }
    RewindReport report = report_on(run.root, trail, plan);
    if (!request.dry_run) {
        log_move(run, instance, request.target);
        undo_decisions(run, trail, plan);
        apply_rewind(run, trail, plan, request.target);
        if (trail.crosses_migration()) require_able_to_end(run.root, instance);
        run.drain();
    }
    return report;
}

}  // namespace

RewindReport rewind_in(Run& run, const Repairer& by, const Execution& instance, const Rewind& request) {
    if (request.dry_run) return go_back(run, instance, request);
    RepairRecord record(run, by, instance, request.target);
    record.watch_tokens();
    record.set_variables(instance, request.variables);
    RewindReport report = go_back(run, instance, request);
    record.note_undone(report.reset);
    record.write(repairs::rewind);
    return report;
}

RewindReport rewind(Engine& engine, const Repairer& by, const Id& instance_id, const Rewind& request) {
    return engine.run(by.caller, [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        return rewind_in(run, by, found.row, request);
    });
}

void change_state(Engine& engine, const Repairer& by, const Id& instance_id, const std::vector<std::string>& cancel,
                  const std::vector<std::string>& start) {
    engine.run(by.caller, [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        Run run(command, found);
        relocate(run, by, found.row, tokens_named(run.root, found.row, cancel), start);
    });
}

void move_execution(Engine& engine, const Repairer& by, const Id& execution_id, const std::vector<std::string>& start) {
    engine.run(by.caller, [&](Command& command) {
        const Found<Execution> found = command.execution(execution_id);
        Run run(command, found);
        const Execution* token = &found.row;
        if (token->is_instance() || !is_token(run.root, *token)) {
            fail(Fault::Invalid, "The execution '{}' is not a token", execution_id);
        }
        if (is_round(run.root, *token)) token = run.root.parent_of(*token);
        relocate(run, by, run.root.instance_of(*token), {token}, start);
    });
}

}  // namespace sluice::runtime
