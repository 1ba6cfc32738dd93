#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "bpmn/analysis/review.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/expression/parser.h"
#include "bpmn/load/delegates.h"
#include "bpmn/load/expanded.h"
#include "bpmn/load/parts.h"
#include "bpmn/load/scripts.h"
#include "bpmn/model/built_in.h"
#include "bpmn/script/script.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// As written; empty if the task has no such field.
std::string field_of(const Element& task, std::string_view name) {
    for (const Element* field : task.extensions("field")) {
        if (field->get("name") != name) continue;
        return field->get("expression") + field->get("stringValue") + field->child_text("expression", Space::Vendor) +
               field->child_text("string", Space::Vendor);
    }
    return "";
}

/// The host and port, without any password. A URL that begins with an expression is given whole.
std::string host_of(std::string_view url) {
    const std::size_t scheme = url.find("://");
    if (scheme == std::string_view::npos || scheme > url.find('{')) return std::string(url);
    url.remove_prefix(scheme + 3);
    url = url.substr(0, url.find_first_of("/?"));
    return std::string(url.substr(url.rfind('@') + 1));
}

bool is_method_of_a_value(std::string_view name) {
    const auto types = {Type::String, Type::Json, Type::Double, Type::Date, Type::Instant, Type::LocalDateTime};
    return std::any_of(types.begin(), types.end(), [&](Type type) { return find_method(type, name) != nullptr; });
}

class NeedFinder {
public:
    void visit(const Element& element) {
        at_ = &element;
        if (element.space == Space::Sluice && element.name == "config") read_config(element);
        if (element.space != Space::Bpmn && element.space != Space::Vendor) return;
        if (Listener listener; element.name.ends_with("Listener") && read_script_listener(element, listener)) {
            return add_script(*listener.script);
        }
        for (const std::string_view naming : {"elementVariable", "resultVariable", "resultVariableName", "target"}) {
            if (element.has(naming)) variables.insert(element.get(naming));
        }
        add("java-class", element.get("class"));
        if (names_delegate(element)) add_bean(read_delegate(element).bean);
        for (const std::string_view source : expressions_in(element)) {
            try {
                find_beans(parse_expression(trim(source)));
            } catch (const Error&) {
                // Bad syntax is a warning of its own.
                continue;
            }
        }
        if (element.is("scriptTask") || element.is("conditionExpression") || element.is("condition")) {
            const std::string language = to_lower(element.get(element.has("language") ? "language" : "scriptFormat"));
            // BPMN's own way to name a language is a URI, which modelers fill in whatever the text is.
            if (language.find(':') == std::string::npos)
                add_script(Script(language, element.text + element.child_text("script")));
        }
        if (element.space == Space::Vendor && element.name == "eventType") add("event-registry", element.text);
        if (element.is("serviceTask") || element.is("sendTask")) read_service_task(element);
        if (element.is("businessRuleTask"))
            add("dmn", element.has("decisionRef") ? element.get("decisionRef") : "rules");
        if (element.is("callActivity")) {
            add("process", element.get("calledElement"));
            add("cmmn", element.get("caseRef"));
        }
    }

    std::vector<Need> needs;
    /// Those that the model itself sets, and that are therefore no beans.
    std::set<std::string> variables;

private:
    void add(std::string_view kind, std::string_view name) {
        const bool repeats = !needs.empty() && needs.back().place.line == at_->line &&
                             needs.back().place.message == name && needs.back().place.id == finding_at(*at_, name).id;
        if (!name.empty() && !repeats) needs.push_back({kind, finding_at(*at_, name)});
    }

    void add_script(const Script& script) {
        if (script.needs_java) add("script", script.language_name);
    }

    void add_bean(std::string_view name) {
        if (std::find(beans::all.begin(), beans::all.end(), name) == beans::all.end()) add("bean", name);
    }

    /// Only at run time is a name known to be a variable. It cannot be one if no value has the method called on it.
    void find_beans(const Term& term) {
        for (const Term& child : term.children) find_beans(child);
        if (term.kind != Term::Kind::Path || term.children.size() < 2) return;
        const Term& base = term.children[0];
        const Term& step = term.children[1];
        if (base.kind != Term::Kind::Name || step.kind != Term::Kind::Call) return;
        if (!is_one_of(base.value.text(), {"execution", "task"}) &&
            !is_method_of_a_value(step.children.front().value.to_string())) {
            add_bean(base.value.text());
        }
    }

    void read_service_task(const Element& task) {
        const std::string type = to_lower(task.get("type"));
        if (type == "http") add("host", host_of(field_of(task, "requestUrl")));
        if (type == "shell") add("command", field_of(task, "command"));
        if (type == "mail") add("mail", "an SMTP server");
        if (type == "camel") add("camel", task.get("id"));
        if (type == "case") add("cmmn", task.get("caseDefinitionKey"));
        if (type.starts_with("external")) add("worker", task.get("topic"));
        if (type == "dmn") {
            add("dmn", field_of(task, "decisionTableReferenceKey"));
            add("dmn", field_of(task, "decisionServiceReferenceKey"));
        }
        if (task.get("implementation") == "##WebService" && type.empty() && !task.has("expression") &&
            !names_delegate(task)) {
            add("web-service", task.get(task.has("operationRef") ? "operationRef" : "id"));
        }
    }

    void read_config(const Element& element) {
        Json config;
        try {
            config = parse_json(element.text);
        } catch (const Error&) {
            return;  // The loader reports it.
        }
        const auto text_of = [&](const char* key) {
            return config.contains(key) && config[key].is_string() ? config[key].get<std::string>() : "";
        };
        add("host", host_of(text_of("url")));
        add("host", host_of(text_of("cancelUrl")));
        add("command", text_of("command"));
    }

    const Element* at_ = nullptr;
};

}  // namespace

std::vector<Need> find_needs(const Element& process) {
    NeedFinder finder;
    process.walk([&](const Element& element) { finder.visit(element); });
    std::erase_if(finder.needs, [&](const Need& need) {
        return need.kind == "bean" && finder.variables.contains(need.place.message);
    });
    return std::move(finder.needs);
}

}  // namespace sluice::bpmn
