#include "runtime/approvals/step.h"

#include <nlohmann/json.hpp>
#include <set>

#include "bpmn/value/text.h"
#include "runtime/approvals/clocks.h"
#include "runtime/approvals/handover.h"
#include "runtime/approvals/joins.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/rejection.h"
#include "runtime/approvals/sla.h"
#include "runtime/behaviours/user_task.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {
namespace {

using bpmn::Approval;
using State = Seat::State;

constexpr double most_weight = 1e9;

/// Null for a plain task, and for the starter's.
const Approval* rule_of(const Execution& token, const Ballot& ballot) {
    return ballot.resubmits ? nullptr : bpmn::approval_of(*token.node);
}

People approvers_of(Run& run, const Execution& token, const Approval& rule) {
    People people = resolve(run, rule.approvers, token);
    if (people.size() > most_seats) {
        fail(Fault::Invalid, "'{}' has {} approvers, and a step can have at most {}", token.node->id, people.size(),
             most_seats);
    }
    if (!people.empty()) return people;
    people = resolve(run, rule.fallback, token);
    if (people.empty()) people = administrators(run);
    write_log(run, token, actions::fallback, {}, people).user.reset();
    return people;
}

double weight_of(const Json& weights, const std::string& user, const Node& node) {
    const Json weight = weights.is_object() ? weights.value(user, Json(1)) : weights;
    if (!weights.is_object() || !weight.is_number() || weight <= 0 || weight > most_weight) {
        fail(Fault::Execution, "Expected the weights of '{}' to be a JSON object of numbers above 0, found {}", node.id,
             quote(to_text(weights)));
    }
    return weight;
}

Ballot new_ballot(Run& run, const Execution& token) {
    const Approval* rule = bpmn::approval_of(*token.node);
    if (!rule || rule->approvers.empty()) return {{Seat()}};
    const Json weights = parse_json(evaluate_text(run, rule->weights, token).value_or("{}"));
    Ballot ballot;
    for (const std::string& user : approvers_of(run, token, *rule)) {
        const int voice = static_cast<int>(ballot.seats.size());
        ballot.seats.push_back({.user = user,
                                .voice = voice,
                                .turn = rule->mode == Approval::Mode::Sequence ? voice : 0,
                                .weight = weight_of(weights, user, *token.node)});
    }
    return ballot;
}

/// Approvers or an SLA that cannot be worked out are for the caller to correct, and are no fault of the server.
void blaming_the_data(std::string_view what, const Execution& token, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (error.fault() != Fault::Execution) throw;
        fail(Fault::Invalid, "The {} of '{}' cannot be worked out: {}", what, token.node->id, error.what());
    }
}

void note_count(Run& run, const Task& task, const Ballot& ballot) {
    Text& notebook = run.root.tasks.edit(task).approval;
    note(notebook, "total", ballot.seats.size());
    note(notebook, "completed", ballot.approvals());
}

/// Cancels the tasks of the token but those to keep.
void call_off(Run& run, const Execution& token, const Ballot& ballot, const std::set<std::string_view>& keep) {
    for (const Task* task : run.root.tasks.of(token.id)) {
        if (keep.contains(task->id)) continue;
        note_count(run, *task, ballot);
        end_task(run, *task, Ending::cancellation("no longer needed"));
    }
}

void match_tasks(Run& run, const Execution& token, Ballot& ballot) {
    const std::vector<bool> due = ballot.due();
    std::set<std::string_view> keep;
    for (std::size_t index = 0; index < due.size(); ++index) {
        Seat& seat = ballot.seats[index];
        if (due[index]) {
            if (seat.tasks.empty()) seat.tasks.push_back(open_task(run, token, seat.user).id);
            keep.insert(seat.tasks.begin(), seat.tasks.end());
        } else if (seat.state == State::Undecided) {
            seat.tasks.clear();
        }
    }
    call_off(run, token, ballot, keep);
}

void finish(Run& run, const Execution& token, const Ballot& ballot, Verdict verdict, const Text& comment) {
    // History names one task for the visit, and that is the deciding one.
    const Visit decided = token.visit;
    call_off(run, token, ballot, {});
    if (!decided.task_id.empty()) run.edit(token).visit = decided;
    stop_clocks(run, token, handlers::sla_level);
    stop_clocks(run, token, handlers::lapse);
    run.edit(token).approval.reset();
    if (rule_of(token, ballot)) {
        const std::string_view result = verdict == Verdict::Approve ? outcomes::approved : outcomes::rejected;
        set_variable(run, token, token.node->id + "_result", Value::string(std::string(result)));
    }
    verdict == Verdict::Reject ? leave_rejected(run, token, comment) : complete(run, token);
}

/// Whose say the task was, if not that of whoever answers: a delegator's, or the approver's that a manager answers for.
People represented(Run& run, const Task& task, const Ballot& ballot) {
    People people{delegator_of(task).value_or(""), task.assignee.value_or("")};
    for (const Seat& seat : ballot.seats) {
        const Task* own = seat.has(task.id) ? run.root.tasks.find(seat.tasks.front()) : nullptr;
        if (own) people.push_back(own->assignee.value_or(""));
    }
    std::erase(people, run.command.user());
    return distinct(std::move(people));
}

}  // namespace

bool takes_ballot(const Execution& token) {
    return token.approval || bpmn::approval_of(*token.node) || bpmn::sla_of(*token.node);
}

void open_step(Run& run, const Execution& token) {
    Ballot ballot;
    blaming_the_data("approvers", token,
                     [&] { ballot = token.approval ? Ballot::read(*token.approval) : new_ballot(run, token); });
    match_tasks(run, token, ballot);
    run.edit(token).approval = ballot.write();
    if (!ballot.resubmits) blaming_the_data("SLA", token, [&] { start_sla(run, token); });
}

Ballot ballot_of(const Run& run, const Execution& token) {
    Ballot ballot = token.approval ? Ballot::read(*token.approval) : Ballot{{Seat()}};
    if (!token.approval) ballot.seats.front().tasks = {run.root.tasks.first_of(token.id)->id};
    // A seat follows its task when that is claimed or transferred, but not when it is delegated.
    for (Seat& seat : ballot.seats) {
        const Task* task = seat.tasks.empty() ? nullptr : run.root.tasks.find(seat.tasks.front());
        if (task) seat.user = delegator_of(*task).value_or(task->assignee.value_or(""));
    }
    return ballot;
}

void settle(Run& run, const Execution& token, Ballot ballot, Verdict rejection, const Text& comment) {
    const State result = ballot.result(rule_of(token, ballot));
    if (result != State::Undecided) {
        return finish(run, token, ballot, result == State::Approved ? Verdict::Approve : rejection, comment);
    }
    match_tasks(run, token, ballot);
    Execution& waiting = run.edit(token);
    waiting.approval = ballot.write();
    waiting.visit.task_id.clear();
    waiting.visit.assignee.reset();
    if (!ballot.resubmits) share_deadline(run, token);
}

void decide(Run& run, const Task& task, Verdict verdict, const Text& comment) {
    const Execution* token = run.root.executions.find(task.execution_id);
    Ballot ballot = token ? ballot_of(run, *token) : Ballot();
    if (ballot.resubmits) verdict = Verdict::Approve;
    const bool approves = verdict == Verdict::Approve;
    const std::string_view action = approves ? actions::approve : actions::reject;
    write_log(run, task, ballot.resubmits ? actions::resubmit : action, comment, represented(run, task, ballot));

    const int turn = ballot.turn();
    while (Seat* seat = ballot.seat_with(task.id)) {
        seat->state = approves ? State::Approved : State::Rejected;
        seat->tasks = {task.id};
    }
    Task& edited = edit_task(run, task);
    edited.outcome = ballot.resubmits ? outcomes::resubmitted : approves ? outcomes::approved : outcomes::rejected;
    if (!token) return close_task(run, task);
    note_count(run, task, ballot);
    const bool ends = ballot.result(rule_of(*token, ballot)) != State::Undecided;
    // So that taking an approval back need not ask the others again.
    if (ends && ballot.seats.size() > 1) note(edited.approval, "ballot", ballot.write());
    close_task(run, task);

    const bool next_turn = !ends && ballot.turn() != turn;
    if (next_turn) stop_clocks(run, *token, handlers::sla_level);
    settle(run, *token, std::move(ballot), approves ? Verdict::Reject : verdict, comment);
    if (next_turn) start_sla(run, *token);
}

void conclude(Run& run, const Execution& token, Verdict verdict, const Text& comment) {
    finish(run, token, ballot_of(run, token), verdict, comment);
}

}  // namespace sluice::runtime
