#include "runtime/approvals/holds.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/text.h"
#include "runtime/approvals/clocks.h"
#include "runtime/approvals/endings.h"
#include "runtime/approvals/joins.h"
#include "runtime/approvals/notebook.h"
#include "runtime/approvals/people.h"
#include "runtime/behaviours/events.h"
#include "runtime/commands/instances.h"
#include "runtime/interpreter/evaluate.h"

namespace sluice::runtime {
namespace {

/// Those of the instance and all that it called which are not yet as wanted, outermost first.
std::vector<const Execution*> to_change(const Root& root, const Execution& instance, bool suspended) {
    std::vector<const Execution*> found{&instance};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Execution* child : root.executions.of(found[next]->id)) found.push_back(child);
    }
    std::erase_if(found, [&](const Execution* each) { return !each->is_instance() || each->suspended == suspended; });
    if (found.empty())
        fail(Fault::Conflict, "The instance '{}' is {}", instance.id,
             suspended ? "suspended already" : "not suspended");
    return found;
}

void await_message(Run& run, const Execution& instance, const std::string& name) {
    Subscription subscription = new_subscription(run, instance, "message");
    subscription.name = name;
    run.root.subscriptions.insert(std::move(subscription));
}

bool is_logged(const Run& run, std::string_view action) {
    const std::vector<LogEntry>& log = run.root.closed.log;
    return std::any_of(log.begin(), log.end(), [&](const LogEntry& entry) { return entry.action == action; });
}

}  // namespace

void put_on_hold(Run& run, const Execution& instance, const Hold& hold) {
    write_log(run, instance, actions::suspend, hold.reason, holders_below(run, instance));
    Json kept = Json::object();
    if (hold.reason) kept["reason"] = *hold.reason;
    if (hold.resume_on) kept["resumeOn"] = *hold.resume_on;
    note(run.edit(instance).approval, "hold", kept);
    if (hold.resume_on && !instance.suspended) await_message(run, instance, *hold.resume_on);
    for (const Execution* each : to_change(run.root, instance, true)) set_suspended(run, *each, true);
}

void release(Run& run, const Execution& instance, const Text& comment) {
    write_log(run, instance, actions::resume, comment, holders_below(run, instance));
    // A called instance may end at once, and can only return to a caller that is active.
    for (const Execution* each : to_change(run.root, instance, false)) {
        if (!each->gone) set_suspended(run, *each, false);
    }
}

void note_suspension(Run& run, const Execution& instance) {
    if (!instance.process->rules && !instance.approval) return;
    const std::string_view action = instance.suspended ? actions::suspend : actions::resume;
    if (!is_logged(run, action)) write_log(run, instance, action, {}, holders_below(run, instance));
    Text& notebook = run.edit(instance).approval;
    if (instance.suspended) return note(notebook, "pausedAt", run.command.now().time_since_epoch().count());

    if (const Json since = noted(notebook, "pausedAt"); since.is_number()) {
        make_up_for_pause(run, instance, Time(Duration(since.get<std::int64_t>())));
    }
    note(notebook, "pausedAt", nullptr);
    note(notebook, "hold", nullptr);
    for (const Subscription* each : run.root.subscriptions.of(instance.id)) {
        if (resumes(*each)) run.root.subscriptions.remove(*each);
    }
}

bool resumes(const Subscription& subscription) {
    return subscription.type == "message" && subscription.activity_id.empty();
}

void apply_rules(Run& run, const Execution& token) {
    const bpmn::NodeRules& rules = *token.node->rules;
    const auto reason = [&](const bpmn::Expression& condition) {
        return abbreviate(evaluate_text(run, rules.reason, token).value_or(condition.source()), longest_reason);
    };
    if (rules.terminate_when && evaluate_flag(run, rules.terminate_when, token, "sluice:terminateWhen")) {
        return terminate_by_rule(run, token, reason(rules.terminate_when));
    }
    if (rules.suspend_when && !token.suspended && evaluate_flag(run, rules.suspend_when, token, "sluice:suspendWhen")) {
        const std::size_t entry = run.root.closed.log.size();
        put_on_hold(run, outermost(run), {reason(rules.suspend_when), evaluate_text(run, rules.resume_on, token)});
        run.root.closed.log[entry].user.reset();
    }
    if (rules.is_fork) pass_fork(run, token);
}

}  // namespace sluice::runtime
