#include "runtime/interpreter/tokens.h"

#include "runtime/approvals/endings.h"
#include "runtime/behaviours/chains.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/links.h"
#include "runtime/interpreter/tasks.h"
#include "runtime/interpreter/variables.h"
#include "runtime/store/erasure.h"

namespace sluice::runtime {
namespace {

/// The operator may bind a delegate or a bean to a topic.
bool may_have_worker(const Node& node) {
    return node.kind == Kind::WorkerTask || node.kind == Kind::DelegateTask || node.kind == Kind::ExpressionTask;
}

void record_end(Run& run, const Execution& instance, const Ending& ending) {
    PastInstance past{instance};
    past.end_time = run.command.now();
    past.end_activity_id = ending.by && !ending.by->is_anonymous() ? ending.by->id : "";
    past.delete_reason = ending.reason;
    if (const Execution* caller = run.root.executions.find(instance.caller_id)) {
        past.caller_instance_id = caller->instance_id;
        run.edit(*caller).visit.called_id = instance.id;
    }
    run.root.closed.instances.push_back(std::move(past));
    archive_links(run, instance.id, run.root.pack_of(instance));
    if (keeps_activities(instance.history)) return;
    // The hidden visits were kept only for rewinds.
    run.root.closed.packs.erase(instance.id);
    if (run.root.revision() > 0) run.command.also(store::erase_packs(instance.id));
}

}  // namespace

Execution& spawn(Run& run, const Execution& parent) {
    Execution child;
    child.id = run.command.new_id();
    child.instance_id = parent.instance_id;
    child.parent_id = parent.id;
    child.root_id = parent.root_id;
    child.definition_id = parent.definition_id;
    child.tenant = parent.tenant;
    child.history = parent.history;
    child.suspended = parent.suspended;
    child.start_time = run.command.now();
    child.process = parent.process;
    child.visit.scope = parent.visit.number;
    return run.root.executions.insert(std::move(child));
}

Execution& carry_on(Run& run, const Execution& token, const Execution& parent) {
    Execution& next = spawn(run, parent);
    place(run, next, *token.node);
    next.visit = token.visit;
    run.edit(token).visit.open = false;
    return next;
}

Execution& replace(Run& run, const Execution& token) {
    Execution& next = carry_on(run, token, *run.root.parent_of(token));
    discard(run, token);
    return next;
}

void place(Run& run, const Execution& token, const Node& node) {
    Execution& moved = run.edit(token);
    moved.node = &node;
    moved.activity_id = node.id;
    moved.active = true;
}

void arrive(Run& run, const Execution& token, const Node& node, std::vector<int> causes) {
    place(run, token, node);
    run.edit(token).visit = {.number = run.root.next_number(),
                             .scope = token.visit.scope,
                             .causes = std::move(causes),
                             .open = true,
                             .type = node.type,
                             .name = node.name};
}

void show_visit(Run& run, const Execution& token) {
    Visit& visit = run.edit(token).visit;
    visit.start = run.command.now();
    if (token.node->computed_name) visit.name = evaluate_label(run, token.node->computed_name, token);
}

void close_visit(Run& run, const Execution& token, const Ending& ending) {
    if (!token.visit.open) return;
    if (token.node->is_anonymous() || !keeps_activities(token.history)) run.edit(token).visit.start.reset();
    run.root.pack_of(token).visits.push_back(
        {token.visit, token.activity_id, token.id, run.command.now(), ending.cancelled, ending.reason});
    run.edit(token).visit.open = false;
}

int record_passage(Run& run, const Execution& token, const bpmn::SequenceFlow& flow) {
    const Visit passage{.number = run.root.next_number(),
                        .scope = token.visit.scope,
                        .causes = {token.visit.number},
                        .start = keeps_activities(token.history) ? MaybeTime(run.command.now()) : std::nullopt,
                        .type = "sequenceFlow",
                        .name = flow.computed_name ? evaluate_label(run, flow.computed_name, token) : flow.name};
    run.root.pack_of(token).visits.push_back({passage, flow.id, token.id, run.command.now()});
    return passage.number;
}

void unsubscribe(Run& run, const Execution& execution) {
    for (const Subscription* each : run.root.subscriptions.of(execution.id)) run.root.subscriptions.remove(*each);
}

void discard_children(Run& run, const Execution& execution, const Ending& ending) {
    const std::vector<const Execution*> children = run.root.executions.of(execution.id);
    for (auto child = children.rbegin(); child != children.rend(); ++child) discard(run, **child, ending);
}

void discard(Run& run, const Execution& execution, const Ending& ending) {
    if (execution.gone) return;
    Root& root = run.root;
    if (ending.cancelled && execution.is_instance() && execution.process->rules) {
        order_end_callback(run, execution, ending.reason);
    }
    discard_children(run, execution, Ending::cancellation(ending.reason, ending.by));
    for (const Task* task : root.tasks.of(execution.id)) end_task(run, *task, Ending::cancellation(ending.reason));
    for (const Job* job : root.jobs.of(execution.id)) root.jobs.remove(*job);
    unsubscribe(run, execution);
    close_attempt(run, execution);
    if (execution.loop_root || (execution.node && may_have_worker(*execution.node)))
        drop_variables_aside(run, execution);
    archive_variables(run, execution);
    close_visit(run, execution, ending);
    if (execution.is_instance()) record_end(run, execution, ending);
    root.executions.remove(execution);
}

void close_instance(Run& run, const Execution& instance, const Ending& ending) {
    discard_children(run, instance, Ending::cancellation(ending.reason));
    discard(run, instance, ending);
}

bool is_parked(const Execution& token) {
    return token.node && token.node->is_join() && !token.active && !token.visit.open;
}

bool is_boundary(const Root& root, const Execution& execution) {
    // A token that is leaving a boundary event stands on it too, but beside the activity rather than below it.
    return execution.node && execution.node->attached_to &&
           root.parent_of(execution)->node == execution.node->attached_to;
}

bool is_token(const Root& root, const Execution& execution) {
    return !execution.event_scope && !is_boundary(root, execution);
}

bool is_round(const Root& root, const Execution& execution) {
    return execution.node && execution.node->loop && !execution.is_instance() && root.parent_of(execution)->loop_root;
}

void require_active(const Execution& execution, std::string_view action) {
    if (execution.suspended) {
        fail(Fault::Conflict, "Cannot {}: the process instance '{}' is suspended", action, execution.instance_id);
    }
}

}  // namespace sluice::runtime
