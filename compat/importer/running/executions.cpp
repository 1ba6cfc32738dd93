#include "compat/importer/running/executions.h"

#include "bpmn/error.h"
#include "bpmn/model/process.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::importer {
namespace {

using runtime::Execution;
using runtime::Job;
using runtime::Root;

/// An event sub-process can be drawn without an id. Its tokens tell which it is.
const bpmn::Node* anonymous_scope(const SourceRoot& source, const Execution& scope) {
    for (const Execution& child : source.executions) {
        const bpmn::Node* node = child.parent_id == scope.id ? scope.process->find(child.activity_id) : nullptr;
        if (node && node->parent && node->parent->is_anonymous()) return node->parent;
    }
    return nullptr;
}

const bpmn::Node& node_of(const SourceRoot& source, const Execution& token) {
    const bpmn::Node* node =
        token.activity_id.empty() ? anonymous_scope(source, token) : token.process->find(token.activity_id);
    if (node) return *node;
    // A token that is leaving an exclusive gateway in a job stands on the flow that it has chosen.
    for (const bpmn::SequenceFlow& flow : token.process->flows) {
        if (flow.id == token.activity_id) return *flow.source;
    }
    fail(Fault::Invalid, "A token is at '{}', which is not in the model of '{}'", token.activity_id,
         token.process->key);
}

std::size_t count_tree(const Root& root, const Execution& top) {
    std::size_t count = 1;
    for (const Execution* child : root.executions.of(top.id)) count += count_tree(root, *child);
    return count;
}

void require_one_tree(const Root& root) {
    const Execution* outermost = root.executions.find(root.id);
    if (!outermost || !outermost->owner().empty() || count_tree(root, *outermost) != root.executions.size()) {
        fail(Fault::Invalid, "An execution has lost its parent or its caller");
    }
}

}  // namespace

void carry_executions(const SourceRoot& source, Root& root, const Surroundings& surroundings) {
    for (Execution execution : source.executions) {
        auto& model = root.models[execution.definition_id];
        if (!model) model = surroundings.model(execution.definition_id);
        execution.process = model.get();
        execution.node = execution.is_instance() ? nullptr : &node_of(source, execution);
        execution.activity_id = execution.node ? execution.node->id : "";
        if (execution.loop_root && !execution.node->loop) {
            fail(Fault::Invalid, "'{}' runs as a multi-instance activity, but is none", execution.activity_id);
        }
        // Flowable does not mark one that an error has started.
        if (execution.node && execution.node->is_event_sub_process() && execution.active) execution.scope = true;
        execution.lock_owner.reset();
        execution.lock_time.reset();
        root.executions.insert(std::move(execution));
    }
    if (root.executions.empty()) return;
    require_one_tree(root);
    for (const Execution* execution : root.executions.all()) {
        // A finished sub-process that is being compensated keeps the instance running.
        if (execution->event_scope && execution->node->kind == bpmn::Kind::SubProcess && has_tokens(root, *execution)) {
            root.executions.edit(*execution).event_scope = false;
        }
    }
}

bool has_job(const Root& root, const Execution& execution, std::string_view handler) {
    return root.jobs.first_where(execution.id, [&](const Job& job) { return job.handler == handler; }) != nullptr;
}

bool waits_for_others(const Root& root, const Execution& execution) {
    const auto is_work = [](const Job& job) { return job.handler != runtime::handlers::set_variables; };
    if (execution.active || execution.loop_root || root.jobs.first_where(execution.id, is_work)) return false;
    if (execution.node->is_join()) return true;
    return is_round(root, execution) && !has_tokens(root, execution) && !root.tasks.first_of(execution.id);
}

std::vector<const Execution*> running_rounds(const Root& root, const Execution& loop_root) {
    std::vector<const Execution*> rounds = root.executions.of(loop_root.id);
    std::erase_if(rounds,
                  [&](const Execution* each) { return !is_round(root, *each) || waits_for_others(root, *each); });
    return rounds;
}

}  // namespace sluice::importer
