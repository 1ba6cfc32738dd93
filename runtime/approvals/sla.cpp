#include "runtime/approvals/sla.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/approvals/clocks.h"
#include "runtime/approvals/endings.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/rejection.h"
#include "runtime/behaviours/user_task.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/tasks.h"
#include "runtime/store/people.h"

namespace sluice::runtime {
namespace {

using bpmn::SlaLevel;

struct Moment {
    Time time;
    /// Whether it is a date, which a suspension does not put off.
    bool fixed;
};

Moment moment_of(Run& run, const Execution& token, const bpmn::Expression& expression) {
    const Value value = evaluate(run, expression, token);
    const bpmn::Calendar& calendar = calendar_of(run, *token.node);
    if (value.type() == Type::String && value.text().starts_with('P')) {
        return {calendar.after(run.command.now(), value.text()), false};
    }
    return {to_time(value, run.command.now(), fmt::format("the SLA of '{}'", token.node->id), calendar.zone), true};
}

void set_deadline(Run& run, const Execution& token, const Moment& deadline) {
    for (const Task* task : run.root.tasks.of(token.id)) {
        if (task->due_date) continue;
        Task& edited = edit_task(run, *task);
        edited.due_date = deadline.time;
        note(edited.approval, "timed", !deadline.fixed);
    }
}

/// The manager of whoever has the seat's task, or else the administrators.
People superiors_of(Run& run, const Task& task) {
    People managers;
    for (const auto& [user, manager] : store::managers_of(run.command.database(), holders_of(run, task))) {
        managers.push_back(manager);
    }
    return managers.empty() ? administrators(run) : distinct(std::move(managers));
}

/// Each recipient gets one task, which decides for all the overdue seats that it was made for.
People escalate(Run& run, const Execution& token, const People& named) {
    Ballot ballot = ballot_of(run, token);
    std::map<std::string, Id> made;
    People told;
    for (Seat& seat : ballot.seats) {
        if (seat.state != Seat::State::Undecided || seat.tasks.empty()) continue;
        const Task& own = *run.root.tasks.find(seat.tasks.front());
        edit_task(run, own).outcome = outcomes::overdue;
        for (const std::string& user : named.empty() ? superiors_of(run, own) : named) {
            told.push_back(user);
            const auto is_theirs = [&](const Id& id) { return run.root.tasks.find(id)->assignee == user; };
            if (std::any_of(seat.tasks.begin(), seat.tasks.end(), is_theirs)) continue;
            if (!made.contains(user)) made[user] = open_task(run, token, user).id;
            seat.tasks.push_back(made[user]);
        }
    }
    settle(run, token, std::move(ballot));
    return distinct(std::move(told));
}

/// Only those who are being asked are taken to approve, so that those after them still get their turn.
void approve_for_absent(Run& run, const Execution& token) {
    Ballot ballot = ballot_of(run, token);
    const std::vector<bool> due = ballot.due();
    for (std::size_t index = 0; index < due.size(); ++index) {
        if (due[index]) ballot.seats[index].state = Seat::State::Approved;
    }
    if (branches_on_approved(*token.node)) set_variable(run, token, approved_variable, Value::boolean(true));
    settle(run, token, std::move(ballot));
    if (token.approval) start_sla(run, token);
}

}  // namespace

bool is_accepted(const Run& run, const Execution& token) {
    return run.root.tasks.first_where(token.id, [](const Task& task) { return task.claim_time.has_value(); }) !=
           nullptr;
}

void start_sla(Run& run, const Execution& token) {
    const bpmn::Sla* sla = bpmn::sla_of(*token.node);
    if (!sla) return;
    stop_clocks(run, token, handlers::sla_level);
    const Time now = run.command.now();
    const bpmn::Calendar& calendar = calendar_of(run, *token.node);
    const Moment deadline = sla->allowed ? moment_of(run, token, sla->allowed) : Moment{now, true};
    if (sla->allowed) set_deadline(run, token, deadline);
    for (std::size_t index = 0; index < sla->levels.size(); ++index) {
        const SlaLevel& level = sla->levels[index];
        const auto share =
            std::chrono::round<Duration>(calendar.between(now, deadline.time) * level.percent.value_or(0) / 100);
        const Moment due =
            level.percent ? Moment{calendar.after(now, share), deadline.fixed} : moment_of(run, token, level.at);
        set_clock(run, token, *token.node, handlers::sla_level, due.time,
                  to_text({{"level", index}, {"fixed", due.fixed}}));
    }
}

void share_deadline(Run& run, const Execution& token) {
    if (!bpmn::sla_of(*token.node)) return;
    // The task that had it may have been cancelled just now, for a signer who comes first.
    std::vector<const Task*> tasks = run.root.tasks.of(token.id);
    for (const PastTask& ended : run.root.closed.tasks) {
        if (ended.execution_id == token.id && ended.cancelled) tasks.push_back(&ended);
    }
    for (const Task* task : tasks) {
        const Json timed = noted(task->approval, "timed");
        if (timed.is_boolean() && task->due_date) return set_deadline(run, token, {*task->due_date, timed == false});
    }
}

void reach_level(Run& run, const Execution& token, const Job& job) {
    const bpmn::Sla* sla = bpmn::sla_of(*token.node);
    const std::size_t index = noted(job.configuration, "level");
    // A migration may have taken the level away.
    if (!sla || index >= sla->levels.size()) return;
    const SlaLevel& level = sla->levels[index];
    if (level.until_accepted && is_accepted(run, token)) return;

    const People named = resolve(run, level.to, token);
    const auto tell = [&](std::string_view action, const People& usual, const Text& comment = {}) {
        write_log(run, token, action, comment, named.empty() ? usual : named).user.reset();
    };
    const std::string cause =
        fmt::format("The time allowed for '{}' has passed", token.node->name.value_or(token.node->id));
    switch (level.action) {
        using enum SlaLevel::Action;
        case Remind: return tell(actions::remind, holders_below(run, token));
        case Escalate: return tell(actions::escalate, escalate(run, token, named));
        case Alert: return tell(actions::alert, administrators(run));
        case Terminate: return terminate_by_rule(run, token, cause);
        case Approve:
        case Reject: {
            const bool approves = level.action == Approve;
            tell(approves ? actions::approve : actions::reject, holders_below(run, token), cause);
            if (approves) return approve_for_absent(run, token);
            return conclude(run, token, Verdict::Reject, cause);
        }
    }
}

}  // namespace sluice::runtime
