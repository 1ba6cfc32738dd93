#include "runtime/behaviours/scopes.h"

#include "runtime/behaviours/ad_hoc.h"
#include "runtime/behaviours/call_activity.h"
#include "runtime/behaviours/compensation.h"
#include "runtime/behaviours/events.h"
#include "runtime/engine/engine.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/jobs.h"
#include "runtime/interpreter/links.h"
#include "runtime/interpreter/objects.h"

namespace sluice::runtime {
namespace {

void furnish(Run& run, const Execution& execution, const bpmn::Scope& scope) {
    for (const bpmn::DataObject& data : scope.data_objects)
        set_variable(run, execution, data.name, data.value, Reach::Local);
}

bool is_in_handler(const Node& node) {
    return node.parent && (node.parent->is_event_sub_process() || is_in_handler(*node.parent));
}

/// Once only event sub-processes are left running in a scope, no further one starts, and the main flow
/// can no longer be compensated.
void stop_listening_if_done(Run& run, const Execution& scope) {
    const auto of_main_flow = [&](const Execution& child) {
        return is_token(run.root, child) && !child.node->is_event_sub_process();
    };
    if (run.root.executions.first_where(scope.id, of_main_flow)) return;
    for (const Execution* child : run.root.executions.of(scope.id)) {
        if (child->event_scope && (child->node->kind == Kind::StartEvent || !is_in_handler(*child->node)))
            discard(run, *child);
    }
}

const Node& start_of(const bpmn::Scope& scope, std::string_view id) {
    if (!scope.start) fail(Fault::Execution, "Expected a start event in '{}', found none", id);
    return *scope.start;
}

}  // namespace

Execution& open_instance(Run& run, const Definition& definition, const Execution* caller) {
    if (definition.suspended) {
        fail(Fault::Conflict, "Cannot start process instance: the process definition '{}' is suspended", definition.id);
    }
    Execution row;
    row.id = row.instance_id = caller ? run.command.new_id() : run.root.id;
    row.root_id = run.root.id;
    row.definition_id = definition.id;
    row.tenant = definition.tenant;
    row.scope = true;
    row.start_time = run.command.now();
    row.start_user = run.command.user();
    row.process = &run.command.model(run.root, definition.id);
    row.history = row.process->history.value_or(run.command.engine().history_level);
    if (caller) {
        row.caller_id = caller->id;
        row.visit.number = caller->visit.number;
    }
    Execution& instance = run.root.executions.insert(std::move(row));
    if (instance.start_user) {
        Link starter;
        starter.type = "starter";
        starter.user = *instance.start_user;
        starter.instance_id = instance.id;
        add_link(run, std::move(starter));
    }
    furnish(run, instance, instance.process->scope);
    return instance;
}

const Node& choose_start(Run& run, const Execution& instance, const Node* start) {
    const Node& node = start ? *start : start_of(instance.process->scope, instance.process->key);
    run.edit(instance).start_activity_id = node.id;
    const auto* event = std::get_if<bpmn::Event>(&node.details);
    // Flowable sets none in a called instance.
    if (event && !event->initiator.empty() && instance.caller_id.empty())
        set_variable(run, instance, event->initiator, text_or_null(run.command.user()));
    return node;
}

const Execution& launch(Run& run, const Execution& scope, const Node& node, std::vector<int> causes) {
    const Execution& token = spawn(run, scope);
    arrive(run, token, node, std::move(causes));
    run.plan(enter, token);
    return token;
}

const Execution& launch_moved(Run& run, const Execution& scope, const Node& node, std::vector<int> causes) {
    const bool is_task = node.kind != Kind::SubProcess && node.kind != Kind::CallActivity && !node.chain;
    if (!node.loop || !node.async || !is_task) return launch(run, scope, node, std::move(causes));
    // Flowable makes one job for such a task, and only that job makes the rounds and their jobs.
    const Execution& token = spawn(run, scope);
    arrive(run, token, node, std::move(causes));
    run.plan(schedule_continuation, token);
    return token;
}

void enter_sub_process(Run& run, const Execution& scope) {
    furnish(run, scope, scope.node->scope);
    listen_for_handlers(run, scope);
    if (!is_ad_hoc(scope)) launch(run, scope, start_of(scope.node->scope, scope.node->id), {scope.visit.number});
}

const Execution& open_activity(Run& run, const Execution& parent, const Node& node, std::vector<int> causes) {
    Execution& activity = spawn(run, parent);
    activity.scope = node.kind == Kind::SubProcess;
    arrive(run, activity, node, std::move(causes));
    show_visit(run, activity);
    furnish(run, activity, node.scope);
    listen_for_handlers(run, activity);
    return activity;
}

bool has_tokens(const Root& root, const Execution& scope) {
    return root.executions.first_where(scope.id, [&](const Execution& child) { return is_token(root, child); }) !=
           nullptr;
}

void end_token(Run& run, const Execution& token) {
    const Execution& scope = *run.root.parent_of(token);
    discard(run, token);
    if (is_ad_hoc(scope)) return review_ad_hoc(run, scope);
    if (!token.node->is_event_sub_process()) stop_listening_if_done(run, scope);
    if (!scope.is_instance() || token.node->for_compensation) return end_scope_if_empty(run, scope);
    if (!has_tokens(run.root, scope)) end_instance(run, scope, {.by = token.node});
}

void end_scope_if_empty(Run& run, const Execution& scope) {
    if (has_tokens(run.root, scope)) return;
    if (!scope.is_instance()) return end_scope(run, scope);
    run.plan(
        [](Run& running, const Execution& instance) {
            // An event sub-process may have started meanwhile.
            if (!has_tokens(running.root, instance)) end_instance(running, instance, {});
        },
        scope);
}

void end_scope(Run& run, const Execution& scope) {
    // One that was kept for compensation has no visit. Neither it nor one that ran beside its scope has a way on.
    const bool ran_beside = scope.node->is_event_sub_process() && scope.node->scope.start &&
                            !scope.node->scope.start->as<bpmn::Event>().interrupting;
    if (!scope.visit.open || ran_beside) {
        const Execution& outer = *run.root.parent_of(scope);
        discard(run, scope);
        return end_scope_if_empty(run, outer);
    }
    keep_for_compensation(run, scope);
    if (is_round(run.root, scope)) return complete(run, scope);
    close_visit(run, scope);
    complete(run, replace(run, scope));
}

void end_instance(Run& run, const Execution& instance, const Ending& ending) {
    const Execution* caller = run.root.executions.find(instance.caller_id);
    if (caller) take_outputs(run, *caller, instance);
    if (!ending.cancelled) notify(run, instance.process->listeners, instance, "end");
    // Flowable names no end activity for an instance whose caller goes on in a job.
    const bool named = !caller || !caller->node->as<bpmn::CallActivity>().complete_async;
    close_instance(run, instance, {ending.cancelled, ending.reason, named ? ending.by : nullptr});
    if (caller) resume_caller(run, *caller);
}

}  // namespace sluice::runtime
