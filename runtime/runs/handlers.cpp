#include "runtime/runs/handlers.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/model/details.h"
#include "bpmn/value/text.h"

namespace sluice::runtime {
namespace {

const std::vector<std::string>& fields_of(const HandlerSettings& settings) {
    static const std::vector<std::string> usual{"handler",     "handlerName", "handlerType",
                                                "executeType", "executor",    "type"};
    return settings.handler_fields.empty() ? usual : settings.handler_fields;
}

std::string handler_in(const Json& config, const HandlerSettings& settings) {
    for (const std::string& field : fields_of(settings)) {
        const auto found = config.find(field);
        if (found != config.end() && found->is_string() && *found != "") return *found;
    }
    return {};
}

/// The loader has kept each JSON object that the task holds, by its place. One that names a handler is preferred.
Json execute_config(const bpmn::Chain& chain, const HandlerSettings& settings) {
    Json config = Json::object();
    for (const auto& [place, candidate] : chain.config.json().items()) {
        if (!settings.places.empty() && std::count(settings.places.begin(), settings.places.end(), place) == 0)
            continue;
        if (!handler_in(candidate, settings).empty()) return candidate;
        if (config.empty()) config = candidate;
    }
    return config;
}

/// The class `com.example.HpcHandler`, its bean `hpcHandler` and the type `HPC` are one handler.
std::string plain_name(std::string_view handler) {
    constexpr std::string_view suffix = "handler";
    const std::string name = to_lower(handler.substr(handler.rfind('.') + 1));
    return name.ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : name;
}

/// Null if the handler is not mapped.
Json mapping_of(const std::string& handler, const HandlerSettings& settings) {
    if (settings.mapped.contains(handler)) return parse_json(settings.mapped.at(handler));
    for (const auto& [name, mapping] : settings.mapped) {
        if (plain_name(name) == plain_name(handler)) return parse_json(mapping);
    }
    if (plain_name(handler) == plain_name("ExportWordScriptHandler"))
        return {{"executor", "report"}, {"isAsync", false}};
    return nullptr;
}

std::string describe_unmapped(const bpmn::Chain& chain, const std::string& handler, const HandlerSettings& settings) {
    if (handler.empty()) {
        return fmt::format(
            "'{}' names no handler: it has no BaseExecuteConfig with the field {}. The settings handler_config_in and "
            "handler_field say where to look.",
            chain.id, fmt::join(fields_of(settings), " or "));
    }
    return fmt::format(
        "The handler {} of '{}' is not mapped to an executor. Add the table [handlers.\"{}\"] to the settings file, "
        "with `executor` and that executor's config, then restart Sluice and retry the step.",
        quote(handler), chain.id, handler);
}

}  // namespace

Value mapping_for(const std::string& handler, const HandlerSettings& settings) {
    return Value::of_json(mapping_of(handler, settings));
}

Handling handling_of(const bpmn::Chain& chain, const HandlerSettings* settings) {
    if (!chain.pre_expanded) return {chain.executor, chain.config};
    static const HandlerSettings defaults;
    const HandlerSettings& given = settings ? *settings : defaults;

    Json config = execute_config(chain, given);
    Handling handling{.executor = chain.executor, .handler = handler_in(config, given)};
    for (const auto& [setting, field] : given.setting_fields) {
        if (config.contains(field)) config[setting] = Json(config[field]);
    }
    const Json mapping = handling.handler.empty() ? Json() : mapping_of(handling.handler, given);
    if (!mapping.is_null()) config.update(mapping);
    handling.config = Value::of_json(config);
    if (!handling.executor.empty() || !chain.submit) return handling;

    if (mapping.is_null()) {
        handling.problem = describe_unmapped(chain, handling.handler, given);
    } else if (!chain.wait && mapping["executor"] == "localApp") {
        handling.problem =
            fmt::format("The handler {} is mapped to localApp, which calls back, but '{}' awaits no callback",
                        quote(handling.handler), chain.id);
    } else {
        handling.executor = mapping["executor"];
    }
    return handling;
}

}  // namespace sluice::runtime
