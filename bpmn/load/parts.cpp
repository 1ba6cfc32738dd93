#include "bpmn/load/parts.h"

#include <algorithm>
#include <cctype>

#include "bpmn/error.h"
#include "bpmn/load/delegates.h"
#include "bpmn/load/expanded.h"
#include "bpmn/load/limits.h"
#include "bpmn/load/scripts.h"
#include "bpmn/model/built_in.h"
#include "bpmn/schedule/zone.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Empty if the listener says nothing to run.
std::optional<Listener> read_listener(const Element& element) {
    Listener listener{.event = element.get("event"), .expression = {}, .unsupported = {}};
    if (element.has("expression") && !element.has("class")) {
        listener.expression = expression_of(element.get("expression"));
    } else if (is_one_of(bean_of(element), {beans::prepare_directory, beans::redirect})) {
        listener.built_in = bean_of(element);
    } else if (!read_script_listener(element, listener)) {
        if (!names_delegate(element) && element.child("script", Space::Vendor))
            return Listener{listener.event, {}, "an empty script"};
        if (!names_delegate(element)) return std::nullopt;
        listener.delegate = std::make_shared<const Delegate>(read_delegate(element));
    }
    if (element.has("onTransaction")) return Listener{listener.event, {}, "a listener with onTransaction"};
    return listener;
}

/// What stands between the brackets of `kind(...)`.
std::optional<std::string> inside(std::string_view kind, std::string_view entry) {
    if (!entry.starts_with(kind) || !entry.ends_with(')')) return std::nullopt;
    const std::string_view rest = trim(entry.substr(kind.size()));
    if (!rest.starts_with('(')) return std::nullopt;
    return std::string(trim(rest.substr(1, rest.size() - 2)));
}

}  // namespace

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::find(choices.begin(), choices.end(), text) != choices.end();
}

bool is_container(const Element& element) {
    return element.space == Space::Bpmn &&
           is_one_of(element.name, {"process", "subProcess", "transaction", "adHocSubProcess"});
}

bool is_top_level(const Element& element) { return element.is("process") || element.parent->is("process"); }

void check_length(const Element& at, std::string_view what, std::string_view text, std::size_t limit,
                  Problems& problems) {
    if (utf16_length(text) > limit) problems.add(at, "the {} is longer than {} characters", what, limit);
}

void check_id(const Element& at, std::string_view id, Problems& problems) {
    check_length(at, "id", id, max_name_length, problems);
    // XML also forbids a leading digit, which harms nothing.
    const auto allowed = [](unsigned char letter) {
        return letter >= 0x80 || std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
    };
    if (!std::all_of(id.begin(), id.end(), allowed)) {
        problems.add(at, "an id may hold only letters, digits, '_', '-' and '.'");
    }
}

Expression expression_of(std::string_view text) { return text.empty() ? Expression() : Expression(text); }

Expression read_computed_name(const Element& element) {
    Expression name = expression_of(element.get("name"));
    return name && !name.is_literal() ? name : Expression();
}

Expression read_time_zone(const Element& definition, Problems& problems) {
    Expression zone(definition.find(Space::Sluice, "timeZone").value_or(""));
    try {
        if (zone.is_literal()) Zone::named(zone.source());
    } catch (const Error& error) {
        problems.add(definition, "{}", error.what());
    }
    return zone;
}

std::optional<std::string> read_documentation(const Element& element) {
    std::optional<std::string> text;
    for (const Element* documentation : element.all("documentation")) {
        if (!documentation->text.empty()) text = documentation->text;
    }
    return text;
}

std::vector<Listener> read_execution_listeners(const Element& owner, Problems& problems) {
    std::vector<Listener> listeners;
    for (const Element* element : owner.extensions("executionListener")) {
        if (auto listener = read_listener(*element)) {
            listeners.push_back(std::move(*listener));
        } else if (is_top_level(owner)) {
            problems.add(*element, "an execution listener needs an expression, class, delegateExpression or script");
        } else {
            listeners.push_back({element->get("event"), {}, "a listener with nothing to run"});
        }
    }
    return listeners;
}

std::vector<Listener> read_task_listeners(const Element& task, Problems& problems) {
    std::vector<Listener> listeners;
    for (const Element* element : task.extensions("taskListener")) {
        if (!element->has("event")) problems.add(*element, "a task listener needs an event");
        if (auto listener = read_listener(*element)) {
            listeners.push_back(std::move(*listener));
        } else {
            problems.add(*element, "a task listener needs an expression, class, delegateExpression or script");
        }
    }
    return listeners;
}

Mapping read_mapping(const Element& element) {
    Mapping mapping;
    mapping.source_expression = expression_of(element.get("sourceExpression"));
    if (!mapping.source_expression) mapping.source = element.get("source");
    mapping.target = expression_of(element.get(element.has("targetExpression") ? "targetExpression" : "target"));
    mapping.transient = element.flag("transient");
    return mapping;
}

std::vector<Mapping> read_mappings(const Element& owner, std::string_view tag) {
    std::vector<Mapping> mappings;
    for (const Element* element : owner.extensions(tag)) {
        Mapping mapping = read_mapping(*element);
        const bool has_source = mapping.source_expression || !mapping.source.empty();
        if (has_source && mapping.target) mappings.push_back(std::move(mapping));
    }
    return mappings;
}

std::vector<std::string> split_names(std::string_view list) {
    std::vector<std::string> names;
    std::size_t start = 0;
    const auto cut = [&](std::size_t end) {
        if (const auto name = trim(list.substr(start, end - start)); !name.empty()) names.emplace_back(name);
        start = end + 1;
    };
    int depth = 0;
    char quote = '\0';
    for (std::size_t at = 0; at < list.size(); ++at) {
        const char letter = list[at];
        if (quote != '\0') {
            if (letter == '\\') ++at;
            if (letter == quote) quote = '\0';
        } else if (depth > 0) {
            if (letter == '\'' || letter == '"') quote = letter;
            if (letter == '{') ++depth;
            if (letter == '}') --depth;
        } else if (letter == ',') {
            cut(at);
        } else if (is_one_of(list.substr(at, 2), {"${", "#{"})) {
            depth = 1;
            ++at;
        }
    }
    cut(list.size());
    return names;
}

std::string assignment_of(const Element& role) {
    const Element* assignment = role.child("resourceAssignmentExpression");
    return assignment ? assignment->child_text("formalExpression") : "";
}

void add_people(const Element& role, People& people) {
    for (const std::string& entry : split_names(assignment_of(role))) {
        const auto user = inside("user", entry);
        const std::string name = user ? *user : inside("group", entry).value_or(entry);
        if (!name.empty()) (user ? people.users : people.groups).push_back(name);
    }
}

}  // namespace sluice::bpmn
