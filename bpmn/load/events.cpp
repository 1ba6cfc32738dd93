#include <map>

#include "bpmn/load/nodes.h"
#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"
#include "bpmn/load/scripts.h"

namespace sluice::bpmn {
namespace {

constexpr std::string_view definition_suffix = "EventDefinition";

std::vector<const Element*> definitions_of(const Element& event) {
    std::vector<const Element*> found = event_definitions(event);
    if (const Element* listener = event.extension("variableListenerEventDefinition")) found.push_back(listener);
    return found;
}

/// Such as `timer` for a `timerEventDefinition`.
std::string_view sort_of(const Element& definition) {
    return std::string_view(definition.name).substr(0, definition.name.size() - definition_suffix.size());
}

bool is_allowed(const Element& event, Kind kind, std::string_view sort) {
    const bool awaited = is_one_of(sort, {"message", "signal", "timer"});
    const bool watched = is_one_of(sort, {"conditional", "variableListener"});
    switch (kind) {
        case Kind::StartEvent:
            if (is_top_level(event)) return awaited;
            return event.parent->flag("triggeredByEvent") &&
                   (awaited || watched || is_one_of(sort, {"error", "escalation"}));
        case Kind::CatchEvent: return awaited || watched || sort == "link";
        case Kind::BoundaryEvent:
            return awaited || watched || is_one_of(sort, {"error", "escalation", "cancel", "compensate"});
        case Kind::ThrowEvent: return is_one_of(sort, {"message", "signal", "escalation", "compensate", "link"});
        default: return true;
    }
}

void check_definition(const Element& event, Kind kind, const Element& definition, const Definitions& file,
                      Problems& problems) {
    const std::string_view sort = sort_of(definition);
    if (!is_allowed(event, kind, sort)) {
        const std::string place = kind == Kind::StartEvent ? "the start of a " + event.parent->name : "this event";
        problems.add(definition, "{} is not allowed on {}", definition.name, place);
    }
    if (sort == "cancel" && kind == Kind::EndEvent && !event.parent->is("transaction")) {
        problems.add(definition, "a cancel end event must be in a transaction");
    }
    if (sort == "variableListener" && !definition.has("variableName")) {
        problems.add(definition, "a variable listener needs a variableName");
    }
    if (sort == "compensate" && definition.has("activityRef") &&
        !file.ids.contains(definition.reference("activityRef"))) {
        problems.add(definition, "activityRef '{}' names no activity", definition.get("activityRef"));
    }
}

Timer read_timer(const Element& definition, Problems& problems) {
    for (const auto& [tag, form] : {std::pair{"timeDate", Timer::Form::Date},
                                    {"timeCycle", Timer::Form::Cycle},
                                    {"timeDuration", Timer::Form::Duration}}) {
        const Element* value = definition.child(tag);
        if (value && !value->text.empty())
            return {form, Expression(value->text), expression_of(value->get("endDate")),
                    read_time_zone(definition, problems)};
    }
    problems.add(definition, "a timer needs a timeDate, timeDuration or timeCycle");
    return {};
}

/// Sets the name of a message or signal: from its declaration, an expression, or else the event's own name.
void read_name(const Element& definition, const Definitions& file, Event& event, Problems& problems) {
    const std::string sort(sort_of(definition));
    const std::string id = definition.reference(sort + "Ref");
    std::string name = definition.get(sort + "Expression");
    if (!id.empty()) {
        const auto& declared = sort == "signal" ? file.signals : file.messages;
        const auto found = declared.find(id);
        if (found == declared.end()) {
            problems.add(definition, "{0}Ref '{1}' names no {0}", sort, id);
            return;
        }
        name = found->second.name;
        event.instance_scoped = found->second.instance_scoped;
    }
    if (name.empty()) name = definition.parent->get("name");
    if (name.empty()) problems.add(definition, "a {0} event needs a {0}Ref, a {0}Expression or a name", sort);
    event.name = expression_of(name);
}

/// A reference to something that the file does not declare is itself the code.
std::string read_code(const Element& definition, const Definitions& file) {
    if (definition.has("errorCode")) return definition.get("errorCode");
    const std::string id = definition.reference(fmt::format("{}Ref", sort_of(definition)));
    const auto declared = file.codes.find(id);
    return declared == file.codes.end() || declared->second.empty() ? id : declared->second;
}

Event::Trigger trigger_named(std::string_view sort) {
    using enum Event::Trigger;
    static const std::map<std::string_view, Event::Trigger> triggers{{"timer", Timer},
                                                                     {"message", Message},
                                                                     {"signal", Signal},
                                                                     {"error", Error},
                                                                     {"escalation", Escalation},
                                                                     {"conditional", Conditional},
                                                                     {"variableListener", Variable},
                                                                     {"compensate", Compensate},
                                                                     {"cancel", Cancel},
                                                                     {"terminate", Terminate},
                                                                     {"link", Link}};
    const auto found = triggers.find(sort);
    return found == triggers.end() ? Other : found->second;
}

/// Flowable lets any other end event pass as a plain one.
bool has_effect_at_end(Event::Trigger trigger) {
    using enum Event::Trigger;
    return trigger == Error || trigger == Escalation || trigger == Cancel || trigger == Terminate;
}

void read_trigger(const Element& definition, const Definitions& file, Draft& draft, Event& event, Problems& problems) {
    using Trigger = Event::Trigger;
    event.trigger = trigger_named(sort_of(definition));
    if (draft.node.kind == Kind::EndEvent && !has_effect_at_end(event.trigger)) event.trigger = Trigger::None;
    switch (event.trigger) {
        case Trigger::Timer:
            event.timer = read_timer(definition, problems);
            if (definition.has("businessCalendarName")) draft.cannot_run("a business calendar");
            break;
        case Trigger::Message:
        case Trigger::Signal:
            read_name(definition, file, event, problems);
            event.async = definition.flag("async");
            break;
        case Trigger::Error:
            event.interrupting = true;
            event.error_variable = {definition.get("errorVariableName"), definition.flag("errorVariableLocalScope"),
                                    definition.flag("errorVariableTransient")};
            [[fallthrough]];
        case Trigger::Escalation: event.code = read_code(definition, file); break;
        case Trigger::Conditional: event.condition = read_condition(definition.child("condition"), problems); break;
        case Trigger::Variable:
            event.name = expression_of(definition.get("variableName"));
            event.on_create = definition.get("variableChangeType") != "update";
            event.on_update = definition.get("variableChangeType") != "create";
            break;
        case Trigger::Compensate: event.code = definition.reference("activityRef"); break;
        case Trigger::Cancel: event.interrupting = true; break;
        case Trigger::Terminate:
            if (definition.flag("terminateMultiInstance")) event.extent = Event::Extent::Loop;
            if (definition.flag("terminateAll")) event.extent = Event::Extent::All;
            break;
        case Trigger::Link:
            event.code = definition.has("name") ? definition.get("name") : definition.parent->get("name");
            break;
        case Trigger::Other: event.definition = definition.name; break;
        case Trigger::None: break;
    }
}

}  // namespace

void read_event(const Element& element, const Definitions& file, Draft& draft, Problems& problems) {
    const Kind kind = draft.node.kind;
    Event event;
    event.interrupting = element.flag(kind == Kind::StartEvent ? "isInterrupting" : "cancelActivity", true);
    event.initiator = element.get("initiator");
    if (element.has("formKey")) event.form_key = element.get("formKey");

    const std::vector<const Element*> definitions = definitions_of(element);
    if (!definitions.empty()) {
        check_definition(element, kind, *definitions.front(), file, problems);
        read_trigger(*definitions.front(), file, draft, event, problems);
    } else if (element.extension("eventType") || element.child("eventDefinitionRef")) {
        event.trigger = Event::Trigger::Other;
        event.definition = element.extension("eventType") ? "eventType" : "eventDefinitionRef";
    } else if (kind == Kind::CatchEvent || kind == Kind::BoundaryEvent) {
        problems.add(element, "the event needs a definition of what it waits for, such as a timer or a message");
    }
    if (definitions.size() > 1) draft.cannot_run("an event with several definitions");
    event.inputs = read_mappings(element, "in");
    event.outputs = read_mappings(element, "out");
    draft.node.details = std::move(event);
}

}  // namespace sluice::bpmn
