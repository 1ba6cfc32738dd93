#include "bpmn/load/dialects.h"

#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"

namespace sluice::bpmn {
namespace {

constexpr std::string_view camunda = "http://camunda.org/schema/1.0/bpmn";
constexpr std::string_view zeebe = "http://camunda.org/schema/zeebe/1.0";

bool changes_the_step(const Element& extension) {
    // Modelers leave empty ones behind.
    if (extension.children.empty() && extension.attributes.empty()) return false;
    if (extension.binding->uri == camunda) return is_one_of(extension.name, {"inputOutput", "connector"});
    return extension.binding->uri == zeebe &&
           is_one_of(extension.name,
                     {"ioMapping", "taskDefinition", "assignmentDefinition", "taskSchedule", "script", "calledElement",
                      "calledDecision", "loopCharacteristics", "executionListeners", "taskListeners"});
}

bool changes_the_step(const Element& holder, const Attribute& attribute) {
    if (attribute.binding->uri != camunda || attribute.value.empty()) return false;
    if (holder.is("messageEventDefinition")) {
        return is_one_of(attribute.name, {"class", "delegateExpression", "expression", "topic"});
    }
    return is_one_of(attribute.name, {"caseRef", "variableMappingClass", "variableMappingDelegateExpression",
                                      "calledElementTenantId"}) ||
           (attribute.name == "calledElementBinding" && attribute.value != "latest");
}

/// Empty if there is none.
std::string foreign_feature(const Element& element) {
    if (changes_the_step(element)) return fmt::format("the extension {}:{}", element.binding->prefix, element.name);
    for (const Attribute& attribute : element.attributes) {
        if (changes_the_step(element, attribute)) {
            return fmt::format("the attribute {}:{}", attribute.binding->prefix, attribute.name);
        }
    }
    return "";
}

}  // namespace

void fail_steps_in_other_dialects(const Element& element, Process& process) {
    element.walk([&](const Element& part) {
        std::string feature = foreign_feature(part);
        const Node* node = feature.empty() ? nullptr : process.find(owner_of(part).get("id"));
        if (!node) return;
        std::vector<Listener>& listeners = process.nodes[node->index].listeners;
        listeners.insert(listeners.begin(), {.event = "start", .expression = {}, .unsupported = std::move(feature)});
    });
}

}  // namespace sluice::bpmn
