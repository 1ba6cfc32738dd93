#include "runtime/commands/approvals/tampering.h"

#include <re2/re2.h>

#include <algorithm>

#include "bpmn/value/text.h"
#include "runtime/approvals/ballot.h"
#include "runtime/approvals/rejection.h"
#include "runtime/commands/approvals/actor.h"

namespace sluice::runtime {
namespace {

constexpr std::string_view result_suffix = "_result";

bool has_approvals(const bpmn::Process& process) {
    return process.rules && std::any_of(process.nodes.begin(), process.nodes.end(), bpmn::approval_of);
}

/// Whether the name stands in the source as a whole word.
bool mentions(const bpmn::Expression& expression, const std::string& name) {
    return !expression.is_literal() && expression.source().find(name) != std::string::npos &&
           RE2::PartialMatch(expression.source(), fmt::format(R"((^|[^\pL\w]){}($|[^\pL\w]))", RE2::QuoteMeta(name)));
}

bool is_engines_own(const bpmn::Process& process, std::string_view name) {
    if (name == "runId" || name.ends_with("_SKIP_EXPRESSION_ENABLED")) return true;
    if (name.ends_with(result_suffix)) {
        const Node* step = process.find(name.substr(0, name.size() - result_suffix.size()));
        if (step && bpmn::approval_of(*step)) return true;
    }
    return std::any_of(process.scope.nodes.begin(), process.scope.nodes.end(), [&](const Node* node) {
        const auto* event = std::get_if<bpmn::Event>(&node->details);
        return event && event->initiator == name;
    });
}

/// Whether the variable has a say in who is asked at this step, or in what their votes weigh.
bool picks_approvers(const Node& node, const std::string& name) {
    const bpmn::Approval* rule = bpmn::approval_of(node);
    if (!rule) return false;
    std::vector<bpmn::Expression> sources{rule->weights};
    for (const bpmn::Parties* parties : {&rule->approvers, &rule->fallback}) {
        for (const bpmn::Party& party : *parties) sources.push_back(party.names);
    }
    if (const auto* task = std::get_if<bpmn::UserTask>(&node.details)) {
        sources.push_back(task->assignee);
        sources.insert(sources.end(), task->candidate_users.begin(), task->candidate_users.end());
        sources.insert(sources.end(), task->candidate_groups.begin(), task->candidate_groups.end());
    }
    if (node.loop) {
        if (node.loop->collection.source() == name) return true;
        sources.insert(sources.end(), {node.loop->collection, node.loop->cardinality, node.loop->completion_condition});
    }
    return std::any_of(sources.begin(), sources.end(), [&](const auto& source) { return mentions(source, name); });
}

bool is_on_form(const Node& node, const std::string& name) {
    return std::any_of(node.form.begin(), node.form.end(), [&](const bpmn::FormProperty& field) {
        return field.writable && (field.variable == name || field.id == name);
    });
}

const Variable* visible_from(const Root& root, const Execution& token, const std::string& name) {
    for (const Execution* at = &token; at; at = root.parent_of(*at)) {
        if (const Variable* variable = root.variables.first_of(at->id, name)) return variable;
    }
    return nullptr;
}

/// `existing` is null for a new variable.
bool approver_may_write(const Root& root, const Execution& token, const std::string& name, const Variable* existing) {
    if (name == approved_variable || is_on_form(*token.node, name)) return true;
    const auto& nodes = token.process->nodes;
    if (std::any_of(nodes.begin(), nodes.end(), [&](const Node& node) { return picks_approvers(node, name); })) {
        return false;
    }
    if (!existing || (token.visit.start && existing->create_time > *token.visit.start)) return true;
    const bool is_answer = name == "comment" || mentions(bpmn::approval_of(*token.node)->reject_when, name);
    return is_answer && existing->create_time > root.instance_of(token).start_time;
}

[[noreturn]] void refuse_engines_own(const std::string& name) {
    fail(Fault::Forbidden, "Setting the variable {} needs the operator privilege.", quote(name));
}

void refuse_tampering(const Root& root, const Execution& token, const NamedValues& values, bool as_approver) {
    for (const auto& [name, value] : values) {
        const Variable* existing = visible_from(root, token, name);
        // A form may send back all that it showed.
        if (existing && !value.is_null() && existing->value == value) continue;
        if (is_engines_own(*token.process, name)) refuse_engines_own(name);
        if (as_approver && !approver_may_write(root, token, name, existing)) {
            fail(Fault::Forbidden,
                 "An approver cannot set the variable {}, unless it is a writable form property of '{}'.", quote(name),
                 token.node->id);
        }
    }
}

}  // namespace

void refuse_tampering_from_task(Engine& engine, const Caller& caller, const Id& task_id, const NamedValues& values) {
    if (values.empty()) return;
    engine.run(caller, [&](Command& command) {
        const Found<Task> found = command.task(task_id);
        const Execution* token = found.root.executions.find(found.row.execution_id);
        if (!token || !has_approvals(*token->process)) return;
        // First, or the refusals below would tell a stranger about the variables.
        Run run(command, found);
        if (found.row.owner_user != caller.user) require_right(run, found.row, {caller}, Right::Decide);
        const bool resubmits = token->approval && Ballot::read(*token->approval).resubmits;
        refuse_tampering(found.root, *token, values, bpmn::approval_of(*token->node) && !resubmits);
    });
}

void refuse_tampering_at_start(const bpmn::Process& process, const NamedValues& values) {
    for (const auto& [name, value] : values) {
        if (is_engines_own(process, name)) refuse_engines_own(name);
    }
}

void refuse_tampering_at_resubmission(Engine& engine, const Caller& caller, const Id& instance_id,
                                      const NamedValues& values) {
    if (values.empty()) return;
    engine.run(caller, [&](Command& command) {
        const Found<Execution> found = command.instance(instance_id);
        if (found.row.start_user != caller.user)
            fail(Fault::Forbidden, "Only the starter can set an instance's variables.");
        refuse_tampering(found.root, found.row, values, false);
    });
}

}  // namespace sluice::runtime
