#include "compat/flowable/model_json/parts.h"

#include <algorithm>
#include <array>
#include <map>

#include "bpmn/load/outline.h"
#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::flowable {
namespace {

using bpmn::Element;
using bpmn::Space;

enum class Form {
    /// An attribute, or else the text of a child or extension, of that name.
    Text,
    /// Attributes that are false, or true, if absent.
    Off,
    On,
    /// An attribute with commas.
    Names,
    /// The texts of the elements of that name, at any depth.
    Texts,
    /// An attribute that names an item definition, which Flowable prefixes with the file's namespace.
    Item,
    /// Children or extensions, as objects.
    Parts,
    Part,
};

/// `fields` are words: `name` where JSON and XML agree, and otherwise `jsonName=xmlName`, with `|` between XML names.
struct Rule {
    /// Tags, or the classes `node`, `event`, `activity` and `flowElement`.
    std::string_view tags;
    Form form;
    std::string_view fields;
};

constexpr auto rules = std::to_array<Rule>({
    {"flowElement process", Form::Text, "name documentation"},
    {"flowElement process", Form::Parts, "executionListeners=executionListener"},
    {"process participant", Form::On, "executable=isExecutable"},
    {"process", Form::Names, "candidateStarterUsers candidateStarterGroups"},
    {"process subProcess transaction adHocSubProcess", Form::Parts,
     "dataObjects=dataObject artifacts=textAnnotation|association"},
    {"node", Form::Off, "asynchronous=async asynchronousLeave=asyncLeave"},
    {"node", Form::On, "exclusive asynchronousLeaveExclusive=asyncLeaveExclusive"},
    {"activity exclusiveGateway inclusiveGateway parallelGateway", Form::Text, "defaultFlow=default"},
    {"activity", Form::Off, "forCompensation=isForCompensation"},
    {"activity", Form::Text, "failedJobRetryTimeCycleValue=failedJobRetryTimeCycle"},
    {"activity", Form::Part, "loopCharacteristics=multiInstanceLoopCharacteristics"},
    {"activity process", Form::Part, "ioSpecification"},
    {"activity", Form::Parts,
     "dataInputAssociations=dataInputAssociation dataOutputAssociations=dataOutputAssociation"},
    {"ioSpecification", Form::Parts, "dataInputs=dataInput dataOutputs=dataOutput"},
    {"ioSpecification", Form::Texts, "dataInputRefs dataOutputRefs"},
    {"dataInput dataOutput", Form::Text, "name"},
    {"dataInput dataOutput", Form::Item, "itemSubjectRef"},
    {"dataInput dataOutput", Form::Off, "collection=isCollection"},
    {"dataInputAssociation dataOutputAssociation", Form::Text, "sourceRef targetRef transformation"},
    {"dataInputAssociation dataOutputAssociation", Form::Parts, "assignments=assignment"},
    {"assignment", Form::Text, "from to"},
    {"event callActivity", Form::Parts, "inParameters=in outParameters=out"},
    {"sequenceFlow", Form::Text, "conditionExpression sourceRef targetRef skipExpression"},
    {"startEvent", Form::Text, "initiator"},
    {"startEvent", Form::On, "interrupting=isInterrupting"},
    {"startEvent userTask", Form::Text, "formKey validateFormFields=formFieldValidation"},
    {"startEvent userTask", Form::On, "sameDeployment"},
    {"startEvent userTask", Form::Parts, "formProperties=formProperty"},
    {"boundaryEvent", Form::Text, "attachedToRefId=attachedToRef"},
    {"boundaryEvent", Form::On, "cancelActivity"},
    {"userTask", Form::Text,
     "assignee owner priority dueDate businessCalendarName category skipExpression taskIdVariableName "
     "taskCompleterVariableName"},
    {"userTask", Form::Names, "candidateUsers candidateGroups"},
    {"userTask", Form::Parts, "taskListeners=taskListener"},
    {"serviceTask sendTask", Form::Text,
     "type operationRef skipExpression resultVariableName=resultVariableName|resultVariable"},
    {"serviceTask", Form::Off, "triggerable useLocalScopeForResultVariable storeResultVariableAsTransient"},
    {"serviceTask sendTask executionListener taskListener", Form::Parts, "fieldExtensions=field"},
    {"scriptTask", Form::Text, "scriptFormat script resultVariable skipExpression"},
    {"scriptTask", Form::Off, "autoStoreVariables"},
    {"callActivity", Form::Text,
     "calledElement calledElementType processInstanceName businessKey processInstanceIdVariableName=idVariableName"},
    {"callActivity", Form::Off,
     "inheritVariables sameDeployment inheritBusinessKey useLocalScopeForOutParameters completeAsync"},
    {"multiInstanceLoopCharacteristics", Form::Text,
     "inputDataItem=loopDataInputRef|collection loopCardinality completionCondition elementVariable "
     "elementIndexVariable"},
    {"multiInstanceLoopCharacteristics", Form::Off, "sequential=isSequential noWaitStatesAsyncLeave"},
    {"timerEventDefinition", Form::Text, "timeDate timeDuration timeCycle"},
    {"messageEventDefinition", Form::Text, "messageRef messageExpression"},
    {"signalEventDefinition", Form::Text, "signalRef signalExpression"},
    {"errorEventDefinition", Form::Text, "errorCode=errorCode|errorRef errorVariableName"},
    {"escalationEventDefinition", Form::Text, "escalationCode=escalationRef"},
    {"conditionalEventDefinition", Form::Text, "conditionExpression=condition"},
    {"compensateEventDefinition", Form::Text, "activityRef"},
    {"terminateEventDefinition", Form::Off, "terminateAll terminateMultiInstance"},
    {"executionListener taskListener", Form::Text, "event onTransaction"},
    {"field", Form::Text, "fieldName=name stringValue=stringValue|string expression"},
    {"in out", Form::Text, "source sourceExpression target targetExpression"},
    {"in out", Form::Off, "transient"},
    {"formProperty", Form::Text, "name expression variable type defaultExpression=default datePattern"},
    {"formProperty", Form::On, "readable writeable=writable"},
    {"formProperty", Form::Off, "required"},
    {"formProperty", Form::Parts, "formValues=value"},
    {"value lane participant message signal escalation messageFlow", Form::Text, "name"},
    {"participant", Form::Text, "processRef"},
    {"message", Form::Text, "itemRef"},
    {"signal", Form::Text, "scope"},
    {"escalation", Form::Text, "escalationCode"},
    {"textAnnotation", Form::Text, "text textFormat"},
    {"association messageFlow", Form::Text, "sourceRef targetRef"},
});

struct Field {
    Form form;
    std::string name;
    std::vector<std::string> sources;
};

const std::vector<Field>& fields_of(const std::string& tag) {
    static const auto by_tag = [] {
        std::map<std::string, std::vector<Field>> fields{{"", {}}};
        for (const Rule& rule : rules) {
            for (const std::string& word : split(rule.fields, ' ')) {
                const std::vector<std::string> sides = split(word, '=');
                const Field field{rule.form, sides.front(), split(sides.back(), '|')};
                for (const std::string& each : split(rule.tags, ' ')) fields[each].push_back(field);
            }
        }
        return fields;
    }();
    return by_tag.at(by_tag.contains(tag) ? tag : "");
}

Elements parts_named(const Element& element, const std::vector<std::string>& tags) {
    Elements found;
    for (const std::string& tag : tags) {
        for (const Elements& some : {element.all(tag), element.all(tag, Space::Vendor), element.extensions(tag)}) {
            found.insert(found.end(), some.begin(), some.end());
        }
    }
    return found;
}

std::string text_of(const Element& element, const std::vector<std::string>& sources) {
    for (const std::string& source : sources) {
        if (element.has(source)) return *element.find(source);
    }
    const Elements parts = parts_named(element, sources);
    return parts.empty() ? "" : parts.front()->text;
}

std::string qualified(const Element& element, const std::string& reference) {
    if (reference.empty() || reference.find(':') != std::string::npos) return reference;
    const Element* root = &element;
    while (root->parent) root = root->parent;
    return root->get("targetNamespace") + ":" + reference;
}

void write_field(JsonWriter& out, const Element& element, const Field& field) {
    switch (field.form) {
        case Form::Text: out.field_or_null(field.name, text_of(element, field.sources)); break;
        case Form::Off:
        case Form::On: out.field(field.name, element.flag(field.sources.front(), field.form == Form::On)); break;
        case Form::Names:
            out.key(field.name).begin_array();
            for (const std::string& name : bpmn::split_names(text_of(element, field.sources))) out.value(name);
            out.end_array();
            break;
        case Form::Texts:
            out.key(field.name).begin_array();
            element.walk([&](const Element& inner) {
                if (inner.is(field.sources.front())) out.value(inner.text);
            });
            out.end_array();
            break;
        case Form::Item: out.field_or_null(field.name, qualified(element, text_of(element, field.sources))); break;
        case Form::Parts: write_parts(out, field.name, parts_named(element, field.sources), write_part); break;
        case Form::Part:
            if (const Elements parts = parts_named(element, field.sources); parts.empty()) {
                out.key(field.name).null();
            } else {
                write_part(out.key(field.name).begin_object(), *parts.front());
                out.end_object();
            }
    }
}

void write_implementation(JsonWriter& out, const Element& element) {
    std::string_view type;
    for (const std::string_view candidate : {"delegateExpression", "expression", "class"}) {
        if (element.has(candidate)) type = candidate;
    }
    out.field_or_null("implementationType", type).field_or_null("implementation", element.get(type));
}

/// Writes an object that holds, for each name, an array of the items with that name.
template <typename Item, typename Write>
void write_by_name(JsonWriter& out, std::string_view key, const std::vector<const Item*>& items, const Write& write) {
    std::map<std::string_view, std::vector<const Item*>> groups;
    for (const Item* item : items) groups[item->name].push_back(item);
    out.key(key).begin_object();
    for (const auto& [name, group] : groups) {
        out.key(name).begin_array();
        for (const Item* item : group) {
            out.begin_object().field("name", name).field_or_null("namespacePrefix", item->binding->prefix);
            write(out.field_or_null("namespace", item->binding->uri), *item);
            out.end_object();
        }
        out.end_array();
    }
    out.end_object();
}

/// The attributes and elements that `shown` leaves over are the user's own, which frontends keep their settings in.
template <typename Shown>
void write_attributes(JsonWriter& out, const Element& element, const Shown& shown) {
    std::vector<const bpmn::Attribute*> attributes;
    for (const bpmn::Attribute& attribute : element.attributes) {
        if (!shown(attribute)) attributes.push_back(&attribute);
    }
    write_by_name(out, "attributes", attributes,
                  [](JsonWriter& to, const bpmn::Attribute& attribute) { to.field("value", attribute.value); });
}

void write_extension(JsonWriter& out, const Element& extension) {
    out.field_or_null("elementText", extension.text);
    write_attributes(out, extension, [](const bpmn::Attribute&) { return false; });
    Elements children;
    for (const Element& child : extension.children) children.push_back(&child);
    write_by_name(out, "childElements", children, write_extension);
}

std::vector<const Field*> fields_for(const Element& element) {
    const bool is_node = is_flow_node(element);
    std::vector<const Field*> fields;
    for (const char* tag :
         {is_node || element.is("sequenceFlow") || element.is("dataObject") ? "flowElement" : "", is_node ? "node" : "",
          is_event(element) ? "event" : "", is_activity(element) ? "activity" : "", element.name.c_str()}) {
        for (const Field& field : fields_of(tag)) fields.push_back(&field);
    }
    return fields;
}

}  // namespace

void write_part(JsonWriter& out, const Element& element) {
    const std::vector<const Field*> fields = fields_for(element);
    out.field_or_null("id", element.get("id")).field("xmlRowNumber", element.line);
    for (const Field* field : fields) write_field(out, element, *field);
    if (is_event(element)) write_parts(out, "eventDefinitions", event_definitions(element), write_part);
    if (element.is("sequenceFlow")) {
        const Element* condition = element.child("conditionExpression");
        out.field_or_null("conditionLanguage", condition ? condition->get("language") : "");
    }
    if (element.is("serviceTask") || element.name.ends_with("Listener")) write_implementation(out, element);

    const auto shown = [&](const auto& item) {
        const auto reads_it = [&](const Field* field) {
            return std::count(field->sources.begin(), field->sources.end(), item.name) > 0;
        };
        if (item.space != Space::Vendor) return item.space == Space::None;
        return bpmn::is_one_of(item.name, {"class", "expression", "delegateExpression"}) ||
               std::any_of(fields.begin(), fields.end(), reads_it);
    };
    write_attributes(out, element, shown);
    Elements extensions;
    for (const Element* holder : element.all("extensionElements")) {
        for (const Element& extension : holder->children) {
            if (!shown(extension)) extensions.push_back(&extension);
        }
    }
    write_by_name(out, "extensionElements", extensions, write_extension);
}

}  // namespace sluice::flowable
