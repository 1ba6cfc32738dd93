#include "runtime/behaviours/throws.h"

#include "runtime/behaviours/call_activity.h"
#include "runtime/behaviours/compensation.h"
#include "runtime/behaviours/errors.h"
#include "runtime/behaviours/events.h"
#include "runtime/behaviours/loops.h"
#include "runtime/behaviours/scopes.h"
#include "runtime/behaviours/signals.h"
#include "runtime/interpreter/evaluate.h"
#include "runtime/interpreter/flow.h"
#include "runtime/interpreter/mappings.h"

namespace sluice::runtime {
namespace {

using bpmn::Event;
using Trigger = Event::Trigger;

/// The innermost multi-instance activity around the token, also in a calling instance; null if there is none.
const Execution* loop_around(const Root& root, const Execution& token) {
    const Execution* at = &token;
    while (at && !at->loop_root) at = root.executions.find(at->owner());
    return at;
}

Ending termination(const Node& named, const Node& end) {
    return {false, fmt::format("terminate end event ({})", named.id), &end};
}

/// Runs the `end` listeners of every instance that was called from below the execution.
void tell_called_instances(Run& run, const Execution& execution) {
    for (const Execution* child : run.root.executions.of(execution.id)) {
        tell_called_instances(run, *child);
        if (child->is_instance()) notify(run, child->process->listeners, *child, "end");
    }
}

void terminate_all(Run& run, const Ending& ending) {
    const Execution& outermost = *run.root.executions.find(run.root.id);
    tell_called_instances(run, outermost);
    notify(run, outermost.process->listeners, outermost, "end");
    discard(run, outermost, ending);
}

void terminate_instance(Run& run, const Execution& instance, Ending ending) {
    if (!instance.caller_id.empty()) ending.reason = "terminate end event";
    const Execution* caller = run.root.executions.find(instance.caller_id);
    if (caller && is_round(run.root, *caller)) {
        take_outputs(run, *caller, instance);
        notify(run, instance.process->listeners, instance, "end");
        return finish_round(run, *caller, ending);
    }
    // A called instance gives its outputs and runs its end listeners before its other tokens are cancelled.
    if (!caller) {
        tell_called_instances(run, instance);
        discard_children(run, instance, Ending::cancellation(ending.reason, ending.by));
    }
    end_instance(run, instance, ending);
}

void terminate(Run& run, const Execution& token, Event::Extent extent) {
    close_visit(run, token);
    const Ending ending = termination(*token.node, *token.node);
    if (extent == Event::Extent::All) return terminate_all(run, ending);
    if (const Execution* loop_root = extent == Event::Extent::Loop ? loop_around(run.root, token) : nullptr) {
        tell_called_instances(run, *loop_root);
        discard_children(run, *loop_root,
                         Ending::cancellation(termination(*loop_root->node, *token.node).reason, token.node));
        return run.plan(leave, replace(run, *loop_root));
    }
    const Execution& scope = *run.root.parent_of(token);
    if (scope.is_instance()) return terminate_instance(run, scope, ending);
    if (is_round(run.root, scope)) {
        finish_round(run, scope, Ending::cancellation(ending.reason));
        // A round that was terminated does not stay as a finished one does.
        return discard(run, scope);
    }
    discard_children(run, scope, Ending::cancellation(ending.reason));
    // A scope that was terminated cannot be compensated.
    unsubscribe(run, scope);
    end_scope(run, scope);
}

void cancel_transaction(Run& run, const Execution& token) {
    close_visit(run, token);
    const Execution& transaction = *run.root.parent_of(token);
    const Execution& host = is_round(run.root, transaction) ? *run.root.parent_of(transaction) : transaction;
    const Execution* boundary = run.root.executions.first_where(host.id, [&](const Execution& child) {
        return is_boundary(run.root, child) && child.node->is_event(Trigger::Cancel);
    });
    if (!boundary)
        fail(Fault::Execution, "The transaction '{}' was cancelled, but has no cancel boundary event",
             host.activity_id);

    const Execution& outer = *run.root.parent_of(host);
    keep_for_compensation(run, transaction);
    const Execution& leaving = carry_on(run, *boundary, outer);
    for (const Variable* variable : run.root.variables.of(token.id)) {
        set_variable(run, leaving, variable->name, variable->value, Reach::Local);
        run.root.variables.remove(*variable);
    }
    discard(run, host, Ending::cancellation("transaction canceled", token.node));
    compensate_transaction(run, outer, *host.node, leaving.visit.number);
    run.plan(leave, leaving);
}

Notice notice_of(Run& run, const Execution& token, const Event& event) {
    return {evaluate_text(run, event.name, token).value_or(""), token.tenant, mapped_values(run, event.inputs, token),
            event.async};
}

}  // namespace

void throw_event(Run& run, const Execution& token) {
    const Node& node = *token.node;
    const auto& event = node.as<Event>();
    switch (event.trigger) {
        case Trigger::Error: return throw_error(run, token, event.code, mapped_values(run, event.outputs, token));
        case Trigger::Terminate: return terminate(run, token, event.extent);
        case Trigger::Cancel: return cancel_transaction(run, token);
        case Trigger::Escalation: throw_outwards(run, token, {event.trigger, event.code}); break;
        case Trigger::Signal:
            event.instance_scoped ? signal_instance(run, token.instance_id, notice_of(run, token, event))
                                  : signal_everyone(run.command, notice_of(run, token, event), &run);
            break;
        case Trigger::Message: throw_message(run, token, notice_of(run, token, event)); break;
        case Trigger::Compensate:
            compensate(run, *run.root.parent_of(token), token.process->scope_of(node), event.code, token.visit.number);
            break;
        case Trigger::Other: return await_event(run, token);
        default: break;
    }
    if (!token.gone) complete(run, token);
}

}  // namespace sluice::runtime
