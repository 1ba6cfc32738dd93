#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/load/approvals.h"
#include "bpmn/load/chains.h"
#include "bpmn/load/parts.h"
#include "bpmn/model/step_policy.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

bool has_executor(const Element& element) { return element.find(Space::Sluice, "executor").has_value(); }

std::string setting(const Element& task, std::string_view name, const char* fallback) {
    return std::string(trim(task.find(Space::Sluice, name).value_or(fallback)));
}

bool check_executor(const Element& task, const std::string& executor, Problems& problems) {
    try {
        check_executor_name(executor);
    } catch (const Error& error) {
        problems.add(task, "{}", error.what());
        return false;
    }
    const bool local = executor == "localApp";
    if (local ? !task.is("userTask") : !task.is("serviceTask") && !task.is("task")) {
        problems.add(task, "the executor {} belongs on a {}", executor, local ? "userTask" : "serviceTask or task");
        return false;
    }
    for (const std::string_view rival : {"expression", "type", "class", "delegateExpression"}) {
        if (task.has(rival)) problems.add(task, "a task with sluice:executor cannot also have the attribute {}", rival);
    }
    return true;
}

/// Null if it is no JSON object.
Json parse_config(const Element& element, Problems& problems) {
    try {
        Json config = parse_json(element.text);
        if (config.is_object()) return config;
        problems.add(element, "sluice:config must be a JSON object");
    } catch (const Error& error) {
        problems.add(element, "sluice:config must be a JSON object: {}", error.what());
    }
    return nullptr;
}

}  // namespace

Value read_config(const Element& task, std::string_view executor, Problems& problems) {
    const auto elements = task.extensions("config", Space::Sluice);
    if (elements.size() > 1) problems.add(*elements[1], "a task may have only one sluice:config");
    const bool given = !elements.empty() && !elements.front()->text.empty();
    const Json config = given ? parse_config(*elements.front(), problems) : Json::object();
    if (config.is_null()) return {};

    const auto require_text = [&](const std::string& key) {
        const auto found = config.find(key);
        if (found != config.end() && found->is_string() && !found->get_ref<const std::string&>().empty()) return;
        problems.add(given ? *elements.front() : task, "the executor {} needs a text \"{}\" in sluice:config", executor,
                     key);
    };
    if (executor == "http") require_text("url");
    if (executor == "command" || executor == "slurm") require_text("command");
    try {
        StepPolicy().overlay(config);
    } catch (const Error& error) {
        problems.add(*elements.front(), "{}", error.what());
    }
    return Value::of_json(config);
}

void check_executor_name(const std::string& executor) {
    if (is_one_of(executor, {"http", "command", "slurm", "report", "localApp"})) return;
    fail(Fault::Invalid, "the executor '{}' is unknown; the executors are http, command, slurm, report and localApp",
         executor);
}

void check_sluice_names(const Element& process, Problems& problems) {
    process.walk([&](const Element& element) {
        for (const Attribute& attribute : element.attributes) {
            if (attribute.space != Space::Sluice) continue;
            if (check_approval_attribute(element, attribute.name, problems)) continue;
            if (attribute.name == "timeZone" && element.is("timerEventDefinition")) continue;
            if (!is_one_of(attribute.name, {"executor", "asyncCallback", "executeMode"})) {
                problems.add(element, "the attribute sluice:{} is unknown", attribute.name);
            } else if (!has_executor(element)) {
                problems.add(element, "sluice:{} needs sluice:executor beside it", attribute.name);
            } else if (attribute.name == "executor" && (!is_container(*element.parent) || element.is("sequenceFlow"))) {
                problems.add(element, "sluice:executor belongs on a task");
            }
        }
        if (element.space != Space::Sluice) return;
        if (element.name != "config") {
            problems.add(element, "the element sluice:{} is unknown", element.name);
        } else if (!element.parent->is("extensionElements") ||
                   !(has_executor(*element.parent->parent) || element.parent->parent->is("userTask"))) {
            problems.add(
                element,
                "sluice:config belongs in the extensionElements of a userTask, or of a task with sluice:executor");
        }
    });
}

std::optional<ChainPlan> read_chain(const Element& task, Problems& problems) {
    if (!has_executor(task)) return std::nullopt;
    ChainPlan plan;
    plan.chain.executor = setting(task, "executor", "");
    const bool usable = check_executor(task, plan.chain.executor, problems);
    plan.chain.config = read_config(task, plan.chain.executor, problems);

    const std::string mode = setting(task, "executeMode", "AUTO");
    if (!is_one_of(mode, {"AUTO", "MANUAL"})) {
        problems.add(task, "sluice:executeMode must be AUTO or MANUAL, not '{}'", mode);
    }
    plan.chain.manual = mode == "MANUAL";

    const std::string callback = to_lower(setting(task, "asyncCallback", "false"));
    if (!is_one_of(callback, {"true", "false"})) {
        problems.add(task, "sluice:asyncCallback must be true or false, not '{}'", callback);
    }
    // A job of days must hold no thread.
    plan.calls_back = callback == "true" || is_one_of(plan.chain.executor, {"localApp", "slurm"});
    if (!usable) return std::nullopt;
    return plan;
}

}  // namespace sluice::bpmn
