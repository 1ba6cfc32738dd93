#include "runtime/migration/document.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"

namespace sluice::runtime {
namespace {

const Json& member(const Json& object, const std::string& name) {
    static const Json absent;
    if (!object.is_object() && !object.is_null()) {
        fail(Fault::Invalid, "Expected a JSON object in the migration document, found {}", quote(to_text(object)));
    }
    const auto found = object.find(name);
    return found == object.end() ? absent : *found;
}

Text text_of(const Json& object, const std::string& name) {
    const Json& json = member(object, name);
    if (json.is_structured()) fail(Fault::Invalid, "Expected a text for '{}', found {}", name, quote(to_text(json)));
    return json.is_null() ? Text() : Value::of_json(json).to_string();
}

void refuse(const Json& object, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (!member(object, name).empty()) fail(Fault::Invalid, "Sluice cannot migrate with '{}'", name);
    }
}

NamedValues values_of(const Json& object) {
    if (!object.is_object() && !object.is_null()) {
        fail(Fault::Invalid, "Expected variables as a JSON object, found {}", quote(to_text(object)));
    }
    NamedValues values;
    for (const auto& [name, value] : object.items()) values.emplace_back(name, Value::of_json(value));
    return values;
}

std::optional<int> version_of(const Json& object, const std::string& name) {
    const Json& version = member(object, name);
    if (version.is_null()) return std::nullopt;
    return static_cast<int>(Value::of_json(version, Type::Integer).number());
}

std::string required_text(const Json& object, const std::string& name, std::string_view holder) {
    Text text = text_of(object, name);
    if (!text) fail(Fault::Invalid, "Expected '{}' in '{}'", name, holder);
    return std::move(*text);
}

std::optional<bpmn::Script> script_of(const Json& document, const std::string& name) {
    const Json& script = member(document, name);
    if (script.empty()) return std::nullopt;
    const std::string language = text_of(script, "language").value_or("javascript");
    if (bpmn::Script::language_named(language) == bpmn::Script::Language::Other) {
        fail(Fault::Invalid, "Sluice cannot run a '{}' in {}", name, quote(language));
    }
    return bpmn::Script(language, required_text(script, "script", name));
}

/// From `name`, or from the list that has its plural as a name.
std::vector<std::string> ids_of(const Json& mapping, const std::string& name) {
    if (Text one = text_of(mapping, name)) return {std::move(*one)};
    const Json& list = member(mapping, name + "s");
    if (!list.is_array() || list.empty()) fail(Fault::Invalid, "An activity mapping needs '{0}' or '{0}s'", name);
    return bpmn::to_texts(Value::of_json(list));
}

ActivityMapping read_mapping(const Json& json) {
    ActivityMapping mapping{ids_of(json, "fromActivityId"), ids_of(json, "toActivityId")};
    if (mapping.from.size() != 1 && mapping.to.size() != 1) {
        fail(Fault::Invalid, "An activity mapping cannot have several activities on both sides");
    }
    mapping.out_of_call = text_of(json, "inParentProcessOfCallActivityId").value_or("");
    mapping.into_call = text_of(json, "inSubProcessOfCallActivityId").value_or("");
    mapping.called_version = version_of(json, "callActivityProcessDefinitionVersion");
    const bool forks = json.contains("toActivityIds");
    if (!forks) mapping.assignee = text_of(json, "newAssignee");
    const Json& locals = member(json, "localVariables");
    for (const std::string& id : mapping.to)
        mapping.local_variables[id] = values_of(forks ? member(locals, id) : locals);
    return mapping;
}

}  // namespace

const ActivityMapping* MigrationDocument::mapping_of(std::string_view activity_id, std::string_view call_id) const {
    for (const ActivityMapping& mapping : mappings) {
        if (mapping.out_of_call != call_id) continue;
        if (std::find(mapping.from.begin(), mapping.from.end(), activity_id) != mapping.from.end()) return &mapping;
    }
    return nullptr;
}

MigrationDocument read_migration_document(std::string_view json) {
    const Json given = parse_json(json);
    refuse(given, {"preUpgradeJavaDelegate", "postUpgradeJavaDelegate", "preUpgradeJavaDelegateExpression",
                   "postUpgradeJavaDelegateExpression"});
    MigrationDocument document{.definition_id = text_of(given, "toProcessDefinitionId"),
                               .key = text_of(given, "toProcessDefinitionKey"),
                               .version = version_of(given, "toProcessDefinitionVersion"),
                               .tenant = text_of(given, "toProcessDefinitionTenantId").value_or(""),
                               .variables = values_of(member(given, "processInstanceVariables")),
                               .script_before = script_of(given, "preUpgradeScript"),
                               .script_after = script_of(given, "postUpgradeScript")};
    if (!document.definition_id && !document.key) {
        fail(Fault::Invalid, "Either toProcessDefinitionId or toProcessDefinitionKey is required");
    }
    for (const Json& each : member(given, "enableActivityMappings")) {
        document.enabled.push_back(required_text(each, "activityId", "enableActivityMappings"));
    }
    for (const Json& each : member(given, "activityMappings")) {
        ActivityMapping mapping = read_mapping(each);
        for (const std::string& id : mapping.from) {
            if (document.mapping_of(id, mapping.out_of_call)) {
                fail(Fault::Invalid, "The activity {} is mapped more than once", quote(id));
            }
        }
        document.mappings.push_back(std::move(mapping));
    }
    return document;
}

}  // namespace sluice::runtime
