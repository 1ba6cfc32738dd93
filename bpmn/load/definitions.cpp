#include "bpmn/load/definitions.h"

#include "bpmn/load/limits.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Cut to the limit, since many events or processes may each keep a copy.
std::string shared_text(const Element& element, std::string_view attribute, Problems& problems) {
    const std::string text = element.get(attribute);
    check_length(element, attribute, text, max_name_length, problems);
    return abbreviate(text, max_name_length);
}

Definitions::Named read_named(const Element& element, Problems& problems) {
    return {shared_text(element, element.has("name") ? "name" : "id", problems),
            element.is("signal") && element.get("scope") == "processInstance"};
}

void read_signals(const Element& root, Definitions& file, Problems& problems) {
    std::unordered_set<std::string> names;
    for (const Element* signal : root.all("signal")) {
        if (!signal->has("id")) {
            problems.add(*signal, "a signal needs an id");
        } else if (!file.signals.emplace(signal->get("id"), read_named(*signal, problems)).second) {
            problems.add(*signal, "another signal has the same id");
        }
        if (!signal->has("name")) {
            problems.add(*signal, "a signal needs a name");
        } else if (!names.insert(signal->get("name")).second) {
            problems.add(*signal, "another signal is also named '{}'", signal->get("name"));
        }
        if (const std::string scope = signal->get("scope"); !is_one_of(scope, {"", "global", "processInstance"})) {
            problems.add(*signal, "the scope must be global or processInstance, not '{}'", scope);
        }
    }
}

void read_messages(const Element& root, Definitions& file, Problems& problems) {
    for (const Element* message : root.all("message")) {
        if (message->has("id") && !file.messages.emplace(message->get("id"), read_named(*message, problems)).second) {
            problems.add(*message, "another message has the same id");
        }
        if (message->has("itemRef") && !file.ids.contains(message->reference("itemRef"))) {
            problems.add(*message, "itemRef '{}' names no item definition", message->get("itemRef"));
        }
    }
    for (const Element* interface : root.all("interface")) {
        for (const Element* operation : interface->all("operation")) {
            const std::string message = operation->child_text("inMessageRef");
            if (!message.empty() && !file.messages.contains(std::string(local_part(message)))) {
                problems.add(*operation, "inMessageRef '{}' names no message", message);
            }
        }
    }
}

}  // namespace

Definitions read_definitions(const Element& root, Problems& problems) {
    Definitions file;
    root.walk([&](const Element& element) {
        if (element.space == Space::Bpmn && element.has("id")) file.ids.insert(element.get("id"));
        if (element.space == Space::Diagram && element.name == "BPMNShape") file.has_diagram = true;
    });
    if (root.find("targetNamespace")) file.target_namespace = shared_text(root, "targetNamespace", problems);
    read_signals(root, file, problems);
    read_messages(root, file, problems);
    for (const Element* escalation : root.all("escalation")) {
        file.codes.emplace(escalation->get("id"), shared_text(*escalation, "escalationCode", problems));
    }
    for (const Element* error : root.all("error")) {
        file.codes.emplace(error->get("id"), shared_text(*error, "errorCode", problems));
        if (error->find("errorCode") == "") problems.add(*error, "errorCode is empty; give it a value or leave it out");
    }
    return file;
}

}  // namespace sluice::bpmn
