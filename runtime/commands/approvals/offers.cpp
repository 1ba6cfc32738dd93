#include "runtime/commands/approvals/offers.h"

#include <algorithm>
#include <functional>

#include "runtime/approvals/handover.h"
#include "runtime/approvals/people.h"
#include "runtime/approvals/rejection.h"
#include "runtime/commands/approvals/decisions.h"
#include "runtime/commands/approvals/returns.h"

namespace sluice::runtime {
namespace {

/// Whether a verb's own check lets it through.
bool passes(const std::function<void()>& check) {
    try {
        check();
        return true;
    } catch (const Error& refusal) {
        if (refusal.fault() == Fault::Unavailable) throw;
        return false;
    }
}

/// Whether accepting would change more than the log: who has the task, who else is asked, or what the SLA does.
bool is_worth_accepting(const Task& task, const Execution* token) {
    if (!task.assignee) return true;
    if (task.claim_time || !token || !token->node->rules) return false;
    const bpmn::NodeRules& rules = *token->node->rules;
    if (rules.approval && rules.approval->mode == bpmn::Approval::Mode::Any) return true;
    return rules.sla && std::any_of(rules.sla->levels.begin(), rules.sla->levels.end(),
                                    std::mem_fn(&bpmn::SlaLevel::until_accepted));
}

bool has_candidates(const Root& root, const Task& task) {
    return root.links.first_where(task.id, [](const Link& link) { return link.type == "candidate"; }) != nullptr;
}

TaskOffer offer_in(Run& run, const Actor& actor, const Task& task) {
    const Execution* token = run.root.executions.find(task.execution_id);
    TaskOffer offer;
    offer.resubmits = token && ballot_of(run, *token).resubmits;
    const bool is_step = token && !offer.resubmits;
    offer.decides = is_step && (bpmn::approval_of(*token->node) || branches_on_approved(*token->node));
    if (task.suspended) return offer;

    const auto has = [&](Right right) { return passes([&] { require_right(run, task, actor, right); }); };
    const bool holds = has(Right::Decide);
    const bool arranges = has(Right::Arrange) && !offer.resubmits;
    const bool answers = holds && task.delegation != Delegation::Pending;
    const Text delegator = delegator_of(task);
    if (is_step) offer.removable = removable_signers(run, actor, *token);

    const auto add = [&](const char* verb, bool applies) {
        if (applies) offer.verbs.emplace_back(verb);
    };
    add("accept", answers && !offer.resubmits && is_worth_accepting(task, token));
    add("approve", answers);
    add("reject", answers && is_step);
    add("resolve", holds && !answers);
    add("unclaim", task.assignee == actor.caller.user && !delegator && has_candidates(run.root, task));
    add("return", arranges && is_step && can_go_back(run, *token));
    add("transfer", arranges && (actor.supervises || !delegator));
    add("delegate", arranges);
    add("reclaim", delegator && (arranges || delegator == actor.caller.user));
    add("add-signer", arranges && is_step);
    add("remove-signer", !offer.removable.empty());
    return offer;
}

}  // namespace

TaskOffer offer_on_task(Engine& engine, const Actor& actor, const Id& task_id) {
    return engine.run(actor.caller, [&](Command& command) {
        const Found<Task> found = command.task(task_id);
        Run run(command, found);
        return offer_in(run, actor, found.row);
    });
}

TaskOffer offer_on_past_task(Engine& engine, const Actor& actor, const Id& task_id) {
    TaskOffer offer;
    if (passes([&] { check_take_back(engine, actor, task_id); })) offer.verbs.emplace_back("take-back");
    return offer;
}

std::vector<std::string> offer_on_instance(Engine& engine, const Actor& actor, const Id& instance_id) {
    return engine.run(actor.caller, [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        const Execution& instance = found.row;
        Run run(command, found);
        std::vector<std::string> verbs{"copy"};
        const bool is_awaited = !without(holders_below(run, instance), {actor.caller.user.value_or("")}).empty();
        if (is_awaited && !instance.suspended && (actor.supervises || instance.start_user == actor.caller.user))
            verbs.emplace_back("nudge");
        if (passes([&] { check_withdrawal(run, actor, instance); })) verbs.emplace_back("withdraw");
        if (actor.supervises) verbs.insert(verbs.end(), {instance.suspended ? "resume" : "suspend", "terminate"});
        return verbs;
    });
}

}  // namespace sluice::runtime
