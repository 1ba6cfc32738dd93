/// Taking an answer back.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/sla.h"
#include "runtime/approvals/step.h"
#include "runtime/approvals/undoing.h"
#include "runtime/commands/approvals/returns.h"
#include "runtime/interpreter/tokens.h"
#include "runtime/rewind/rewind.h"
#include "runtime/store/approvals.h"
#include "runtime/store/roots.h"

namespace sluice::runtime {
namespace {

using State = Seat::State;
using Step = Trail::Step;

enum class Effect { Check, Apply };

[[noreturn]] void too_late() { fail(Fault::Conflict, "Cannot take it back: the next person has acted"); }

/// Makes the seats that the task decided undecided again. Returns false if there are none.
bool reopen(Ballot& ballot, const Id& task_id) {
    bool any = false;
    for (Seat& seat : ballot.seats) {
        if (seat.state == State::Undecided || !seat.has(task_id)) continue;
        for (const Seat& other : ballot.seats) {
            const bool later = other.turn > seat.turn || (other.voice == seat.voice && other.rank > seat.rank);
            if (later && other.state != State::Undecided) too_late();
        }
        seat.state = State::Undecided;
        seat.tasks.clear();
        any = true;
    }
    return any;
}

bool has_acted(const Run& run, const Step& step) {
    if (!step.node || step.node->kind != Kind::UserTask) return false;
    if (!step.holder) return step.state == Trail::State::Completed && !step.loop;
    if (is_accepted(run, *step.holder)) return true;
    if (!step.holder->approval) return false;
    const std::vector<Seat> seats = Ballot::read(*step.holder->approval).seats;
    return std::any_of(seats.begin(), seats.end(), [](const Seat& seat) { return seat.state != State::Undecided; });
}

/// The ballot with which the visit ended, with the task's seat open again.
Ballot ballot_before(Run& run, const Step& visit, const Id& task_id, const std::string& user) {
    const std::optional<store::DecidedTask> last = store::decided_task(run.command.database(), visit.task_id);
    const Json kept = last ? noted(last->approval, "ballot") : Json();
    if (kept.is_null() && visit.task_id == task_id) return {{{.user = user}}};
    Ballot ballot = kept.is_null() ? Ballot() : Ballot::read(kept);
    if (!reopen(ballot, task_id)) too_late();
    for (Seat& seat : ballot.seats) {
        if (seat.state == State::Undecided) seat.tasks.clear();
    }
    if (ballot.result(bpmn::approval_of(*visit.node)) != State::Undecided) {
        fail(Fault::Conflict, "Cannot take it back: the step has been decided without this answer");
    }
    return ballot;
}

void reopen_step(Run& run, const store::DecidedTask& decided, const Id& task_id, Effect effect) {
    const Trail trail = read_trail(run);
    const auto& steps = trail.steps();
    const auto visit = std::find_if(steps.rbegin(), steps.rend(), [&](const auto& each) {
        const Step& step = each.second;
        return step.execution_id == decided.execution_id && step.node && step.node->id == decided.node_id;
    });
    if (visit == steps.rend() || visit->second.undone || visit->second.state != Trail::State::Completed) too_late();
    const Step& step = visit->second;
    const Step* scope = trail.find(step.scope);
    if (step.round || step.node->chain || step.node->kind != Kind::UserTask ||
        (scope && scope->round && !scope->holder)) {
        fail(Fault::Conflict, "An answer in '{}' cannot be taken back by itself. Return to that step instead.",
             decided.node_id);
    }
    RewindPlan plan = plan_rewind(trail, {&step});
    for (const int number : plan.undone) {
        if (number != step.number && has_acted(run, *trail.find(number))) too_late();
    }
    if (is_futile(plan)) too_late();
    const Ballot ballot = ballot_before(run, step, task_id, decided.assignee.value_or(""));
    if (effect == Effect::Check) return;

    apply_rewind(run, trail, plan, step.node->id);
    const std::vector<const Execution*> all = run.root.executions.all();
    const Execution& token = **std::find_if(all.begin(), all.end(), [&](const Execution* each) {
        return each->node == step.node && each->visit.open && !each->visit.start && each->visit.causes == step.causes;
    });
    run.edit(token).approval = ballot.write();
    run.command.also(store::carry_decisions(step.instance_id, step.number, token.visit.number));
}

/// Returns whether the task's step is still open, and so needs no rewind.
bool reopen_seat(Run& run, const store::DecidedTask& decided, const Id& task_id, Effect effect) {
    const Execution* token = run.root.executions.find(decided.execution_id);
    if (!token || !token->approval || !run.root.tasks.first_of(token->id)) return false;
    Ballot ballot = ballot_of(run, *token);
    const int turn = ballot.turn();
    if (!reopen(ballot, task_id)) return false;
    const std::vector<bool> due = ballot.due();
    for (std::size_t index = 0; index < due.size(); ++index) {
        const std::vector<Id>& tasks = ballot.seats[index].tasks;
        const Task* task = due[index] || tasks.empty() ? nullptr : run.root.tasks.find(tasks.front());
        if (task && task->claim_time) too_late();
    }
    if (effect == Effect::Check) return true;
    const bool earlier_turn = ballot.turn() != turn;
    settle(run, *token, std::move(ballot));
    if (earlier_turn) start_sla(run, *token);
    return true;
}

void reopen_answer(Engine& engine, const Actor& actor, const Id& task_id, Effect effect) {
    engine.run(actor.caller, [&](Command& command) {
        std::optional<store::DecidedTask> decided = store::decided_task(command.database(), task_id);
        if (!decided) fail(Fault::NotFound, "Could not find a finished task with id {}.", quote(task_id));
        if (decided->assignee != actor.caller.user) fail(Fault::Forbidden, "The task '{}' was not yours", task_id);
        const Id root_id = store::root_of_past_instance(command.database(), decided->instance_id);
        if (root_id.empty()) fail(Fault::Conflict, "The task '{}' belongs to no process instance", task_id);
        Run run(command, command.root(root_id));
        const Execution* instance = run.root.executions.find(root_id);
        if (!instance) fail(Fault::Conflict, "Cannot take it back: the instance has ended");
        require_active(*instance, "take it back");
        // Read again, now that no other command can change it.
        decided = store::decided_task(command.database(), task_id);
        if (!decided || !decided->stands) fail(Fault::Conflict, "That answer has been undone already");

        const People before = holders_below(run, *instance);
        if (!reopen_seat(run, *decided, task_id, effect)) reopen_step(run, *decided, task_id, effect);
        if (effect == Effect::Check) return;
        command.also(store::void_decisions({decided->instance_id}, {}, {task_id}));
        run.drain();
        People relieved = without(before, holders_below(run, *instance));
        LogEntry& entry = write_log(run, *instance, actions::take_back, actor.comment, std::move(relieved));
        entry.task_id = task_id;
        entry.node_id = decided->node_id;
    });
}

}  // namespace

void take_back(Engine& engine, const Actor& actor, const Id& task_id) {
    reopen_answer(engine, actor, task_id, Effect::Apply);
}

void check_take_back(Engine& engine, const Actor& actor, const Id& task_id) {
    reopen_answer(engine, actor, task_id, Effect::Check);
}

}  // namespace sluice::runtime
