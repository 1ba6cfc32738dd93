#include "runtime/commands/approvals/decisions.h"

#include <algorithm>

#include "bpmn/value/text.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/rejection.h"
#include "runtime/behaviours/loops.h"
#include "runtime/interpreter/tasks.h"

namespace sluice::runtime {
namespace {

using State = Seat::State;

bool is_parallel_round(const Root& root, const Execution& token) {
    return is_round(root, token) && !token.node->loop->sequential;
}

/// The tokens whose ballots make up the step: this one, or in a parallel multi-instance task all that have a task.
std::vector<const Execution*> tokens_of_step(const Root& root, const Execution& token) {
    if (!is_parallel_round(root, token)) return {&token};
    std::vector<const Execution*> rounds = root.executions.of(token.parent_id);
    std::erase_if(rounds, [&](const Execution* round) { return !root.tasks.first_of(round->id); });
    return rounds;
}

/// Throws Fault::Conflict for the starter's own task, which has no signers.
Ballot signers_of(const Run& run, const Execution& token) {
    Ballot ballot = ballot_of(run, token);
    if (ballot.resubmits) fail(Fault::Conflict, "The starter's task can only be resubmitted");
    return ballot;
}

void refuse_second_seats(const Run& run, const Execution& token, const People& users) {
    for (const Execution* each : tokens_of_step(run.root, token)) {
        for (const Seat& seat : signers_of(run, *each).seats) {
            if (includes(users, seat.user)) fail(Fault::Conflict, "{} signs this step already", quote(seat.user));
        }
    }
}

bool may_remove(const Actor& actor, const Seat& seat) { return actor.supervises || seat.added_by == actor.caller.user; }

void remove_signer(Run& run, const Actor& actor, const Execution& token, const std::string& user) {
    const std::vector<const Execution*> tokens = tokens_of_step(run.root, token);
    for (const Execution* each : tokens) {
        Ballot ballot = signers_of(run, *each);
        const auto seat = std::find_if(ballot.seats.begin(), ballot.seats.end(), [&](const Seat& candidate) {
            return candidate.user == user && candidate.state == State::Undecided;
        });
        if (seat == ballot.seats.end()) continue;
        if (!may_remove(actor, *seat)) {
            fail(Fault::Forbidden, "Only whoever added {}, or an operator, can remove them", quote(user));
        }
        ballot.seats.erase(seat);
        if (!ballot.seats.empty()) return settle(run, *each, std::move(ballot));
        if (tokens.size() == 1)
            fail(Fault::Conflict, "{} is the step's last signer. Transfer the task instead.", quote(user));
        return drop_round(run, *each, Ending::cancellation("no longer needed"));
    }
    fail(Fault::Conflict, "{} is no signer of this step who has yet to answer", quote(user));
}

}  // namespace

void answer(Engine& engine, const Actor& actor, const Id& task_id, Verdict verdict, const NamedValues& variables,
            const std::optional<FormEntries>& form) {
    act_on_task(engine, actor, task_id, Right::Decide, [&](Run& run, const Task& task) {
        if (task.delegation == Delegation::Pending) {
            fail(Fault::Conflict, "The task '{}' was delegated through Flowable's API, and must be resolved first",
                 task.id);
        }
        const Execution* token = run.root.executions.find(task.execution_id);
        if (token && verdict == Verdict::Reject) signers_of(run, *token);
        take_if_free(run, task);
        // Before `approved` is set, which a default of the form must not overrule.
        if (form) enter_form(run, task, *form);
        if (token && verdict == Verdict::Approve && branches_on_approved(*token->node)) {
            set_variable(run, *token, approved_variable, Value::boolean(true));
        }
        set_variables(run, token ? Holder(*token) : Holder(task), variables);
        decide(run, task, verdict, actor.comment);
    });
}

void accept(Engine& engine, const Actor& actor, const Id& task_id) {
    act_on_task(engine, actor, task_id, Right::Decide, [&](Run& run, const Task& task) {
        take_if_free(run, task);
        Task& edited = edit_task(run, task);
        edited.claim_time = run.command.now();
        edited.claimed_by = run.command.user();
        const Execution* token = run.root.executions.find(task.execution_id);
        const bpmn::Approval* rule = token ? bpmn::approval_of(*token->node) : nullptr;
        People relieved;
        if (rule && rule->mode == bpmn::Approval::Mode::Any) {
            relieved = holders_below(run, *token);
            std::erase(relieved, task.assignee);
            Ballot ballot = ballot_of(run, *token);
            Seat& own = *ballot.seat_with(task.id);
            own.tasks = {task.id};
            std::erase_if(ballot.seats, [voice = own.voice](const Seat& seat) { return seat.voice != voice; });
            settle(run, *token, std::move(ballot));
        }
        write_log(run, task, actions::accept, actor.comment, std::move(relieved));
    });
}

void add_signers(Engine& engine, const Actor& actor, const Id& task_id, const People& users,
                 Ballot::Position position) {
    act_on_task(engine, actor, task_id, Right::Arrange, [&](Run& run, const Task& task) {
        const Execution& token = token_of(run, task);
        refuse_second_seats(run, token, users);
        if (!actor.supervises) take_if_free(run, task);
        write_log(run, task, actions::add_signer, actor.comment, users);
        Ballot ballot = signers_of(run, token);
        if (position == Ballot::Position::Parallel && is_parallel_round(run.root, token) && ballot.seats.size() == 1) {
            // The model's own completion condition counts rounds.
            for (const std::string& user : users) {
                const Execution& round = add_round(run, *run.root.parent_of(token), Value::string(user));
                run.edit(round).approval = Ballot{{{.user = user, .added_by = actor.caller.user}}}.write();
            }
            return;
        }
        ballot.add(task.id, position, users, actor.caller.user);
        settle(run, token, std::move(ballot));
    });
}

People removable_signers(const Run& run, const Actor& actor, const Execution& token) {
    People users;
    std::size_t seats = 0;
    for (const Execution* each : tokens_of_step(run.root, token)) {
        for (const Seat& seat : ballot_of(run, *each).seats) {
            ++seats;
            if (seat.state == State::Undecided && may_remove(actor, seat)) users.push_back(seat.user);
        }
    }
    return seats > 1 ? distinct(std::move(users)) : People();
}

void remove_signers(Engine& engine, const Actor& actor, const Id& task_id, const People& users) {
    engine.run(actor.caller, [&](Command& command) {
        const Found<Task> found = command.task(task_id);
        Run run(command, found);
        require_active(found.row, "act on");
        const Execution& token = token_of(run, found.row);
        // Whoever added a signer before themselves has no task meanwhile.
        const std::vector<Seat> seats = ballot_of(run, token).seats;
        if (std::none_of(seats.begin(), seats.end(),
                         [&](const Seat& seat) { return seat.added_by == actor.caller.user; })) {
            require_right(run, found.row, actor, Right::Arrange);
        }
        write_log(run, found.row, actions::remove_signer, actor.comment, users);
        for (const std::string& user : users) {
            if (token.gone || !run.root.tasks.first_of(token.id)) {
                fail(Fault::Conflict, "The step would have ended before {} was removed", quote(user));
            }
            remove_signer(run, actor, token, user);
        }
        run.drain();
    });
}

}  // namespace sluice::runtime
