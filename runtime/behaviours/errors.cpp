#include "runtime/behaviours/errors.h"

#include <algorithm>

#include "runtime/behaviours/events.h"
#include "runtime/delegates/failure.h"
#include "runtime/interpreter/mappings.h"
#include "runtime/interpreter/tokens.h"

namespace sluice::runtime {
namespace {

using bpmn::Event;

/// A boundary event's execution and node, or a scope and the start event of one of its event sub-processes.
struct Catcher {
    const Execution* execution = nullptr;
    const Node* event = nullptr;
};

/// An exact code beats an event that catches any. An error with no code suits every error event.
Catcher best_of(const std::vector<Catcher>& candidates, const Thrown& thrown) {
    const bool suits_all = thrown.trigger == Event::Trigger::Error && thrown.code.empty();
    for (const std::string& code : {thrown.code, std::string()}) {
        const auto found = std::find_if(candidates.begin(), candidates.end(), [&](const Catcher& each) {
            return each.event->is_event(thrown.trigger) && (suits_all || each.event->as<Event>().code == code);
        });
        if (found != candidates.end()) return *found;
    }
    return {};
}

Catcher find_catcher(const Root& root, const Execution& thrower, const Thrown& thrown) {
    const Execution* from = nullptr;
    for (const Execution* at = &thrower; at; from = at, at = root.executions.find(at->owner())) {
        std::vector<Catcher> handlers;
        for (const Node* start : at->scope&& from ? handler_starts(*at) : std::vector<const Node*>()) {
            // An event sub-process does not catch what it throws itself.
            if (start->parent != from->node) handlers.push_back({at, start});
        }
        if (const Catcher found = best_of(handlers, thrown); found.event) return found;
        if (!at->node || at->node->boundary_events.empty()) continue;

        std::vector<Catcher> boundaries;
        for (const Execution* child : root.executions.of(at->id)) {
            if (is_boundary(root, *child)) boundaries.push_back({child, child->node});
        }
        if (const Catcher found = best_of(boundaries, thrown); found.event) return found;
    }
    return {};
}

/// The called instances that an error leaves end by it. Flowable names the thrower only for the outermost of them.
void end_calls_between(Run& run, const Execution& thrower, const Execution& catcher, const std::string& code) {
    for (const Execution* instance = &run.root.instance_of(thrower); instance->id != catcher.instance_id;) {
        const Execution& outer = run.root.instance_of(*run.root.executions.find(instance->caller_id));
        discard(run, *instance,
                Ending::cancellation("ERROR_EVENT " + code, outer.id == catcher.instance_id ? thrower.node : nullptr));
        instance = &outer;
    }
}

void hand_over(Run& run, const Execution& holder, const Event& event, const Thrown& thrown) {
    if (const bpmn::ResultVariable& variable = event.error_variable; !variable.name.empty()) {
        const auto store = variable.transient ? set_transient : set_variable;
        store(run, holder, variable.name, Value::string(thrown.code), variable.local ? Reach::Local : Reach::Nearest);
    }
    NamedValues offered = thrown.details;
    offered.emplace_back("errorCode", Value::string(thrown.code));
    map_offered(run, event.inputs, offered, holder);
}

/// Mappings name Java classes. To them, any failure but one of Java's own is a FlowableException.
bool maps(const bpmn::ErrorMapping& mapping, const Error& failure) {
    static const std::vector<std::string> of_engine{"org.flowable.common.engine.api.FlowableException",
                                                    "java.lang.RuntimeException", "java.lang.Exception",
                                                    "java.lang.Throwable"};
    const auto* thrown = dynamic_cast<const JavaFailure*>(&failure);
    const std::vector<std::string>& classes = thrown ? thrown->classes : of_engine;
    if (!mapping.root_cause.empty() && mapping.root_cause != (thrown ? thrown->root_cause : classes.front()))
        return false;
    if (mapping.exception.empty()) return true;
    const auto end = mapping.include_subclasses ? classes.end() : std::next(classes.begin());
    return std::find(classes.begin(), end, mapping.exception) != end;
}

/// The step's own mappings come first, then those of the call activities around it.
const bpmn::ErrorMapping* mapping_for(const Root& root, const Execution& token, const Error& failure) {
    for (const Execution* at = &token; at; at = root.executions.find(root.instance_of(*at).caller_id)) {
        const std::vector<bpmn::ErrorMapping>& mappings = at->node->error_mappings;
        for (const bool by_class : {true, false}) {
            const auto found = std::find_if(mappings.begin(), mappings.end(), [&](const bpmn::ErrorMapping& each) {
                return each.exception.empty() != by_class && maps(each, failure);
            });
            if (found != mappings.end()) return &*found;
        }
    }
    return nullptr;
}

Thrown thrown_by(const BpmnError& error) {
    Thrown thrown{Event::Trigger::Error, error.code, error.details};
    thrown.details.emplace_back("errorMessage", Value::string(error.what()));
    return thrown;
}

}  // namespace

bool throw_outwards(Run& run, const Execution& thrower, const Thrown& thrown) {
    const Catcher catcher = find_catcher(run.root, thrower, thrown);
    if (!catcher.event) return false;
    const bool is_error = thrown.trigger == Event::Trigger::Error;
    if (is_error) end_calls_between(run, thrower, *catcher.execution, thrown.code);
    const auto deliver = [event = catcher.event, thrown](Run& running, const Execution& execution) {
        const Execution& holder =
            event->attached_to ? fire_boundary_event(running, execution) : start_handler(running, execution, *event);
        hand_over(running, holder, event->as<Event>(), thrown);
    };
    // An error clears the scope of an event sub-process before any other branch takes a step.
    is_error && !catcher.event->attached_to ? deliver(run, *catcher.execution) : run.plan(deliver, *catcher.execution);
    return true;
}

void throw_error(Run& run, const Execution& thrower, const std::string& code, NamedValues details) {
    if (!throw_outwards(run, thrower, {Event::Trigger::Error, code, std::move(details)})) {
        fail(Fault::Execution, "No catching boundary event found for error with errorCode '{}', thrown at '{}'", code,
             thrower.activity_id);
    }
}

bool raise_from_listener(Run& run, const Execution& stepping, const ListenerError& error) {
    // What a process's start listener raises is for the event sub-processes around its first token.
    const bool is_start = error.at->is_instance() && !stepping.gone && stepping.instance_id == error.at->id;
    const Execution& thrower = is_start ? stepping : *error.at;
    return !thrower.gone && throw_outwards(run, thrower, thrown_by(error));
}

bool raise_as_error(Run& run, const Execution& token, const Error& failure) {
    const bool does_work =
        token.node->type.ends_with("Task") && token.node->kind != Kind::UserTask && !token.node->chain;
    // What is missing or broken in the installation says nothing about the business.
    const bool is_the_steps = dynamic_cast<const JavaFailure*>(&failure) ||
                              (failure.fault() == Fault::Execution && !dynamic_cast<const Breakdown*>(&failure) &&
                               !dynamic_cast<const FinalFailure*>(&failure));
    if (!is_the_steps || token.gone || !does_work) return false;
    if (const auto* raised = dynamic_cast<const BpmnError*>(&failure))
        return throw_outwards(run, token, thrown_by(*raised));
    const bpmn::ErrorMapping* mapping = mapping_for(run.root, token, failure);
    return mapping && throw_outwards(run, token, thrown_by(BpmnError(mapping->code, failure.what())));
}

}  // namespace sluice::runtime
