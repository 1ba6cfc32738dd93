#include "bpmn/load/scripts.h"

#include "bpmn/load/conditions.h"
#include "bpmn/load/delegates.h"
#include "bpmn/load/parts.h"
#include "bpmn/script/script.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// A script as any of the elements that hold one describes it.
struct Written {
    std::string language, text, result_variable;
    bool stores_globals = false;

    [[nodiscard]] std::shared_ptr<const Script> load() const {
        auto script = std::make_shared<Script>(language, text);
        script->result_variable = result_variable;
        script->stores_globals = stores_globals;
        if (const Expression name(language); !name.is_literal()) script->computed_language = name;
        if (const Expression name(result_variable); !name.is_literal()) script->computed_result_variable = name;
        return script;
    }
};

bool is_script_class(std::string_view name) {
    return (name.starts_with("org.flowable.") || name.starts_with("org.activiti.")) &&
           is_one_of(name.substr(name.rfind('.') + 1), {"ScriptExecutionListener", "ScriptTaskListener"});
}

std::string field_of(const Element& listener, std::string_view name) {
    for (const Element* field : listener.all("field", Space::Vendor)) {
        if (field->get("name") != name) continue;
        return field->has("stringValue") ? field->get("stringValue") : field->child_text("string", Space::Vendor);
    }
    return "";
}

std::optional<Written> find_script(const Element& listener) {
    if (is_script_class(listener.get("class")) && !field_of(listener, "script").empty()) {
        return Written{field_of(listener, "language"), field_of(listener, "script"),
                       field_of(listener, "resultVariable"),
                       to_lower(field_of(listener, "autoStoreVariables")) == "true"};
    }
    const Element* script = listener.child("script", Space::Vendor);
    if (!script || script->text.empty() || names_delegate(listener)) return std::nullopt;
    return Written{script->get(script->has("language") ? "language" : "scriptFormat"), script->text,
                   script->get("resultVariable")};
}

}  // namespace

void read_script_task(const Element& element, Draft& draft, Problems& problems) {
    const Written written{element.get("scriptFormat"), element.child_text("script"),
                          element.get(element.has("resultVariable") ? "resultVariable" : "resultVariableName"),
                          element.flag("autoStoreVariables")};
    if (written.text.empty()) problems.add(element, "a script task needs a script");
    draft.node.details =
        ScriptTask{written.load(), read_mappings(element, "in"), element.flag("doNotIncludeVariables")};
}

bool read_script_listener(const Element& element, Listener& listener) {
    const std::optional<Written> written = find_script(element);
    if (!written) return false;
    listener.script = written->load();
    return true;
}

bool is_script_condition(const Element& condition) {
    const std::string language = condition.get("language");
    return language.find(':') == std::string::npos && Script::language_named(language) != Script::Language::Juel;
}

Expression read_condition(const Element* condition, Problems& problems) {
    if (!condition || condition->text.empty()) return {};
    if (!is_script_condition(*condition)) return condition_of(condition->text, *condition, problems);
    Script script(condition->get("language"), condition->text);
    script.needs_result = true;
    return {condition->text, [script](Names& names) { return script.run(names).result; }};
}

}  // namespace sluice::bpmn
