#include "bpmn/load/outline.h"

#include "bpmn/error.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn {
namespace {

bool tag_ends_with(const Element& element, std::string_view ending) {
    return element.space == Space::Bpmn && element.name.ends_with(ending);
}

}  // namespace

bool is_event(const Element& element) { return tag_ends_with(element, "Event"); }

bool is_gateway(const Element& element) { return tag_ends_with(element, "Gateway"); }

bool is_activity(const Element& element) {
    return tag_ends_with(element, "Task") || element.is("task") || element.is("callActivity") ||
           (is_container(element) && !element.is("process"));
}

bool is_flow_node(const Element& element) {
    return element.parent && is_container(*element.parent) &&
           (is_event(element) || is_gateway(element) || is_activity(element));
}

std::vector<const Element*> event_definitions(const Element& event) {
    std::vector<const Element*> found;
    for (const Element& child : event.children) {
        if (tag_ends_with(child, "EventDefinition")) found.push_back(&child);
    }
    return found;
}

const Element& owner_of(const Element& element) {
    const Element* owner = &element;
    while (owner->parent && owner->parent->parent && !is_container(*owner->parent)) owner = owner->parent;
    // These stand beside the nodes of a sub-process, but are part of it.
    const bool is_part =
        is_one_of(owner->name, {"extensionElements", "multiInstanceLoopCharacteristics", "standardLoopCharacteristics",
                                "completionCondition", "dataInputAssociation", "dataOutputAssociation"});
    return is_part && owner->parent ? *owner->parent : *owner;
}

const Element& require_process(const Element& root, std::string_view key) {
    for (const Element* process : root.all("process")) {
        if (process->get("id") == key) return *process;
    }
    fail(Fault::NotFound, "The file has no process '{}'", key);
}

}  // namespace sluice::bpmn
