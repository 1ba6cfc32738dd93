#include "runtime/approvals/handover.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "runtime/approvals/clocks.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/step.h"
#include "runtime/interpreter/tasks.h"
#include "runtime/store/people.h"

namespace sluice::runtime {
namespace {

void end_delegation(Run& run, const Task& task) {
    if (!delegator_of(task)) return;
    Text& notebook = edit_task(run, task).approval;
    const Json owner = noted(notebook, "formerOwner");
    note(notebook, "delegator", nullptr);
    note(notebook, "formerOwner", nullptr);
    set_task_owner(run, task, owner.is_null() ? Text() : owner.get<std::string>());
    for (const Job* job : run.root.jobs.of(task.execution_id)) {
        if (job->handler == handlers::lapse && job->configuration == task.id) run.root.jobs.remove(*job);
    }
}

/// The new assignee has not accepted it yet.
void hand_over(Run& run, const Task& task, const std::string& to) {
    Task& edited = edit_task(run, task);
    edited.claim_time.reset();
    edited.claimed_by.reset();
    edited.delegation = Delegation::None;
    assign_task(run, task, to);
}

}  // namespace

Text delegator_of(const Task& task) {
    const Json user = noted(task.approval, "delegator");
    return user.is_null() ? Text() : user.get<std::string>();
}

bool has_other_seat(const Run& run, const Task& task, const std::string& user) {
    const Execution* token = run.root.executions.find(task.execution_id);
    if (!token || !token->approval) return false;
    const Ballot ballot = ballot_of(run, *token);
    return std::any_of(ballot.seats.begin(), ballot.seats.end(),
                       [&](const Seat& seat) { return seat.user == user && !seat.has(task.id); });
}

void transfer(Run& run, const Task& task, const std::string& to, const Text& comment) {
    write_log(run, task, actions::transfer, comment, distinct({to, task.assignee.value_or("")}));
    end_delegation(run, task);
    // From now on it is an approval's task, whose completion is checked and logged.
    note(edit_task(run, task).approval, "transferred", true);
    hand_over(run, task, to);
    cover_absence(run, task);
}

LogEntry& delegate(Run& run, const Task& task, const std::string& to, const Text& comment, MaybeTime until) {
    const Execution* token = run.root.executions.find(task.execution_id);
    if (until && !token) fail(Fault::Invalid, "Only a task of a process instance can be delegated until a time");
    // A delegate who passes it on still acts for the first delegator.
    const std::string delegator = delegator_of(task).value_or(task.assignee.value_or(""));
    end_delegation(run, task);
    Text& notebook = edit_task(run, task).approval;
    note(notebook, "delegator", delegator);
    if (task.owner_user) note(notebook, "formerOwner", *task.owner_user);
    set_task_owner(run, task, delegator);
    hand_over(run, task, to);
    if (until) set_clock(run, *token, *token->node, handlers::lapse, *until, task.id);
    return write_log(run, task, actions::delegate, comment, {to, delegator});
}

void reclaim(Run& run, const Task& task, const Text& comment) {
    const std::string delegator = delegator_of(task).value_or("");
    write_log(run, task, actions::reclaim, comment, distinct({delegator, task.assignee.value_or("")}));
    end_delegation(run, task);
    hand_over(run, task, delegator);
}

void cover_absence(Run& run, const Task& task) {
    if (!task.assignee || task.execution_id.empty()) return;
    const auto absences = run.command.catalogue().absences();
    if (absences->empty()) return;
    const auto current = [&](const std::string& user) -> const Absence* {
        const auto found = absences->find(user);
        const Time now = run.command.now();
        return found != absences->end() && found->second.start <= now && now < found->second.end ? &found->second
                                                                                                 : nullptr;
    };
    const Absence* own = current(*task.assignee);
    // A deputy may be away too. If the deputies go round in a circle, the task stays where it is.
    std::set<std::string> away{*task.assignee};
    for (const Absence* absence = own; absence && away.insert(absence->deputy).second;) {
        const Absence* next = current(absence->deputy);
        if (!next) delegate(run, task, absence->deputy, "Out of office", own->end).user.reset();
        absence = next;
    }
}

void lapse(Run& run, const Job& job) {
    const Task* task = run.root.tasks.find(job.configuration.value_or(""));
    if (task && delegator_of(*task)) reclaim(run, *task, "The delegation has lapsed");
}

void note_reassignment(Run& run, const Task& task, const Text& to, std::string_view action) {
    const Execution* token = run.root.executions.find(task.execution_id);
    if (!task.assignee || task.assignee == to || !(task.approval || (token && token->approval))) return;
    require_holder_or_operator(run, task);
    const auto is_candidate = [](const Link& link) { return link.type == "candidate"; };
    if (!to && token && bpmn::approval_of(*token->node) && !run.root.links.first_where(task.id, is_candidate)) {
        fail(Fault::Conflict, "The approval '{}' would be left with nobody. Transfer it instead.", task.id);
    }
    if (to) write_log(run, task, action, {}, {*to, *task.assignee});
    end_delegation(run, task);
}

}  // namespace sluice::runtime
