#include "runtime/commands/approvals/returns.h"

#include <algorithm>
#include <set>

#include "bpmn/value/text.h"
#include "runtime/approvals/endings.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/step.h"
#include "runtime/approvals/undoing.h"
#include "runtime/behaviours/events.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/drawn.h"
#include "runtime/rewind/rewind.h"
#include "runtime/store/approvals.h"

namespace sluice::runtime {
namespace {

using Step = Trail::Step;

bool is_user_step(const Step& step) {
    return step.node && step.node->kind == Kind::UserTask && !step.undone && !step.node->chain;
}

struct WayBack {
    const Node* node;
    RewindPlan plan;
};

std::vector<WayBack> ways_back(const Trail& trail, const Execution& instance, const Execution& token) {
    std::vector<WayBack> ways;
    std::set<const Node*> seen;
    for (auto each = trail.steps().rbegin(); each != trail.steps().rend(); ++each) {
        const Step& step = each->second;
        if (!is_user_step(step) || step.round || !seen.insert(step.node).second) continue;
        if (step.state != Trail::State::Completed) continue;
        // In a multi-instance sub-process, only the token's own round goes back.
        for (const Step* visit : trail.visits_to(instance, step.node->id)) {
            RewindPlan plan = plan_rewind(trail, {visit});
            if (!plan.undone.contains(token.visit.number) || is_futile(plan)) continue;
            ways.push_back({step.node, std::move(plan)});
            break;
        }
    }
    return ways;
}

/// The visit in which the starter filled in their request, if the model has a task for that before all else.
const Step* application_in(Run& run, const Trail& trail, const Execution& instance) {
    const auto& steps = trail.steps();
    const auto first =
        std::find_if(steps.begin(), steps.end(), [](const auto& each) { return is_user_step(each.second); });
    if (first == steps.end()) return nullptr;
    const Step& step = first->second;
    if (step.scope != 0 || step.loop || bpmn::approval_of(*step.node)) return nullptr;
    const Task* open = step.holder ? run.root.tasks.first_of(step.holder->id) : nullptr;
    const Text assignee =
        open ? open->assignee
             : store::decided_task(run.command.database(), step.task_id).value_or(store::DecidedTask()).assignee;
    return assignee && assignee == instance.start_user ? &step : nullptr;
}

/// Undoes all that the instance has done since the starter last had it, and returns the token that waits for them.
const Execution& undo_all(Run& run, const Trail& trail, const Execution& instance) {
    const Step* application = application_in(run, trail, instance);
    RewindPlan plan = application ? plan_rewind(trail, {application}) : RewindPlan();
    const auto survives = [&](const auto& each) { return each.second.holder && !plan.undone.contains(each.first); };
    const Node* start = instance.process->find(instance.start_activity_id);
    const Node* node = start && start->kind == Kind::StartEvent ? start : instance.process->scope.start;
    std::vector<int> causes;
    if (application && std::none_of(trail.steps().begin(), trail.steps().end(), survives)) {
        node = application->node;
        causes = application->causes;
    } else {
        plan = plan_undoing_all(trail);
    }
    if (!node) fail(Fault::Conflict, "The process '{}' has no start event to go back to", instance.process->key);
    plan = {.undone = std::move(plan.undone)};
    undo_decisions(run, trail, plan);
    apply_rewind(run, trail, plan, node->id);
    listen_for_handlers(run, instance);
    const Execution& token = spawn(run, instance);
    arrive(run, token, *node, std::move(causes));
    return token;
}

void hand_to_starter(Run& run, const Trail& trail) {
    const Execution& instance = outermost(run);
    if (!instance.start_user) fail(Fault::Conflict, "Nobody started the instance '{}'", instance.id);
    const Execution& token = undo_all(run, trail, instance);
    run.edit(token).approval = Ballot{{{.user = *instance.start_user}}, true}.write();
    if (token.node->kind == Kind::UserTask) return run.plan(enter, token);
    show_visit(run, token);
    open_step(run, token);
}

/// The starter's task, if the instance is with them.
const Task* resubmission_in(const Run& run, const Execution& instance) {
    for (const Execution* token : run.root.executions.of(instance.id)) {
        const Task* task = run.root.tasks.first_of(token->id);
        if (task && ballot_of(run, *token).resubmits) return task;
    }
    return nullptr;
}

/// Whether someone has answered in a step that is still asking for more in the same turn.
bool is_half_decided(const Run& run, const Execution& token) {
    if (is_round(run.root, token)) {
        return token.node->kind == Kind::UserTask && !token.node->loop->sequential && !token.visit.open;
    }
    if (!token.approval || !run.root.tasks.first_of(token.id)) return false;
    const Ballot ballot = ballot_of(run, token);
    return std::any_of(ballot.seats.begin(), ballot.seats.end(), [turn = ballot.turn()](const Seat& seat) {
        return seat.turn == turn && seat.state != Seat::State::Undecided;
    });
}

void require_withdrawable(Run& run, const Execution& instance) {
    using enum bpmn::ProcessRules::Withdrawal;
    const auto rule = instance.process->rules ? instance.process->rules->withdrawal : Pending;
    if (rule == Never) fail(Fault::Conflict, "The process '{}' allows no withdrawal", instance.process->key);
    const std::vector<const Execution*> all = run.root.executions.all();
    bool decided =
        std::any_of(all.begin(), all.end(), [&](const Execution* each) { return is_half_decided(run, *each); });
    if (rule == Untouched) {
        for (const LogEntry& entry : store::log_of(run.command.database(), instance.id)) {
            const bool answers =
                entry.action == actions::approve || entry.action == actions::reject || entry.action == "COMPLETE";
            decided = decided || (answers && entry.valid && entry.user != instance.start_user);
        }
    }
    if (decided) fail(Fault::Conflict, "The instance '{}' cannot be withdrawn: an approver has answered", instance.id);
}

void require_starter(const Actor& actor, const Execution& instance) {
    if (!instance.caller_id.empty()) fail(Fault::Conflict, "The instance '{}' was called by another", instance.id);
    if (!instance.start_user || instance.start_user != actor.caller.user) {
        fail(Fault::Forbidden, "Only its starter can withdraw or resubmit the instance '{}'", instance.id);
    }
    require_active(instance, "withdraw or resubmit");
}

}  // namespace

std::vector<ReturnTarget> return_targets(Engine& engine, const Actor& actor, const Id& task_id) {
    std::vector<ReturnTarget> targets;
    act_on_task(engine, actor, task_id, Right::Arrange, [&](Run& run, const Task& task) {
        targets.clear();
        const Trail trail = read_trail(run);
        for (const WayBack& way : ways_back(trail, outermost(run), token_of(run, task))) {
            targets.push_back({way.node->id, way.node->name});
        }
    });
    return targets;
}

void send_back(Engine& engine, const Actor& actor, const Id& task_id, const std::string& target) {
    act_on_task(engine, actor, task_id, Right::Arrange, [&](Run& run, const Task& task) {
        const Execution& token = token_of(run, task);
        const Execution& instance = outermost(run);
        if (resubmission_in(run, instance)) fail(Fault::Conflict, "The instance is with its starter already");
        const Trail trail = read_trail(run);
        const std::vector<WayBack> ways = ways_back(trail, instance, token);
        auto way = std::find_if(ways.begin(), ways.end(), [&](const WayBack& each) { return each.node->id == target; });
        if (way == ways.end() && target != "previous" && target != "starter") {
            fail(Fault::Conflict, "{} is no step that has led to this task", quote(target));
        }
        if (way == ways.end() && target == "previous") way = ways.begin();

        const std::size_t entry = run.root.closed.log.size();
        write_log(run, task, actions::send_back, actor.comment);
        const People before = holders_below(run, instance);
        if (way == ways.end()) {
            hand_to_starter(run, trail);
        } else {
            undo_decisions(run, trail, way->plan);
            apply_rewind(run, trail, way->plan, way->node->id);
        }
        run.drain();
        if (!instance.gone) run.root.closed.log[entry].targets = without(holders_below(run, instance), before);
    });
}

bool can_go_back(Run& run, const Execution& token) {
    const Execution& instance = outermost(run);
    if (resubmission_in(run, instance)) return false;
    return instance.start_user || !ways_back(read_trail(run), instance, token).empty();
}

void check_withdrawal(Run& run, const Actor& actor, const Execution& instance) {
    require_starter(actor, instance);
    if (resubmission_in(run, instance)) fail(Fault::Conflict, "The instance '{}' is with you already", instance.id);
    require_withdrawable(run, instance);
}

void withdraw(Engine& engine, const Actor& actor, const Id& instance_id) {
    act_on_instance(engine, actor, instance_id, [&](Run& run, const Execution& instance) {
        check_withdrawal(run, actor, instance);
        write_log(run, instance, actions::withdraw, actor.comment, holders_below(run, instance));
        hand_to_starter(run, read_trail(run));
        run.edit(instance).withdrawn = true;
    });
}

void resubmit(Engine& engine, const Actor& actor, const Id& instance_id, const NamedValues& variables) {
    act_on_instance(engine, actor, instance_id, [&](Run& run, const Execution& instance) {
        require_starter(actor, instance);
        const Task* task = resubmission_in(run, instance);
        if (!task)
            fail(Fault::Conflict, "The instance '{}' has been neither withdrawn nor returned to you", instance.id);
        set_variables(run, instance, variables);
        decide(run, *task, Verdict::Approve, actor.comment);
    });
}

}  // namespace sluice::runtime
