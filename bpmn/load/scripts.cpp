#include "bpmn/load/scripts.h"

#include "bpmn/load/conditions.h"
#include "bpmn/load/parts.h"
#include "bpmn/script/script.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// A script as any of the elements that hold one describes it.
struct Written {
    std::string language, text, result_variable;
    bool stores_globals = false;

    /// Null for a language that Sluice cannot run.
    [[nodiscard]] std::shared_ptr<const Script> load() const {
        const std::optional<Script::Language> known = Script::language_named(language);
        if (!known) return nullptr;
        auto script = std::make_shared<Script>(*known, text);
        script->result_variable = result_variable;
        script->stores_globals = stores_globals;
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
    if (!script || script->text.empty() || !describe_java(listener).empty()) return std::nullopt;
    return Written{script->get(script->has("language") ? "language" : "scriptFormat"), script->text,
                   script->get("resultVariable")};
}

}  // namespace

void read_script_task(const Element& element, Draft& draft, Problems& problems) {
    const Written written{element.get("scriptFormat"), element.child_text("script"),
                          element.get(element.has("resultVariable") ? "resultVariable" : "resultVariableName"),
                          element.flag("autoStoreVariables")};
    if (written.text.empty()) problems.add(element, "a script task needs a script");
    ScriptTask task{written.load(), read_mappings(element, "in"), element.flag("doNotIncludeVariables")};
    if (!task.script) draft.cannot_run("a script task in " + written.language);
    draft.node.details = std::move(task);
}

bool read_script_listener(const Element& element, Listener& listener) {
    const std::optional<Written> written = find_script(element);
    if (!written) return false;
    listener.script = written->load();
    listener.unsupported = listener.script ? "" : "a script in " + written->language;
    return true;
}

bool is_script_condition(const Element& condition) {
    const std::string language = condition.get("language");
    return language.find(':') == std::string::npos && Script::language_named(language) != Script::Language::Juel;
}

Expression read_condition(const Element* condition, Problems& problems) {
    if (!condition || condition->text.empty()) return {};
    if (!is_script_condition(*condition)) return condition_of(condition->text, *condition, problems);
    const std::string language = condition->get("language");
    const std::optional<Script::Language> known = Script::language_named(language);
    if (!known) {
        return {condition->text, [language](Names&) -> Value {
                    fail(Fault::Execution, "A condition needs a script in {}, which Sluice cannot run", language);
                }};
    }
    Script script(*known, condition->text);
    script.needs_result = true;
    return {condition->text, [script](Names& names) { return script.run(names).result; }};
}

}  // namespace sluice::bpmn
