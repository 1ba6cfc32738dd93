#include "runtime/delegates/java_script.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bpmn/script/script.h"
#include "runtime/delegates/foreign.h"
#include "runtime/delegates/java_call.h"
#include "runtime/delegates/wire.h"
#include "runtime/engine/engine.h"

namespace sluice::runtime {
namespace {

bool names_something_of_java(Run& run, Holder holder, const std::string& word) {
    if (const std::optional<Value> variable = get_variable(run, holder, word))
        return variable->type() == Type::Serializable;
    const Binding* bean = binding_of_bean(run.command.engine(), word);
    return word == "runtimeService" || word == "taskService" || (bean && bean->to == Binding::To::Java);
}

}  // namespace

std::optional<Value> run_in_bridge(Objects& objects, Holder holder, const bpmn::Script& script,
                                   const ScriptSetting& setting) {
    if (!objects.run.command.engine().bridge) return std::nullopt;
    const auto is_of_java = [&](const std::string& word) { return names_something_of_java(objects.run, holder, word); };
    if (!script.needs_java && std::none_of(script.words.begin(), script.words.end(), is_of_java)) return std::nullopt;
    JsonWriter order;
    order.begin_object()
        .field("do", "script")
        .key("script")
        .begin_object()
        .field("language", script.language_name)
        .field("source", script.source)
        .field("needsResult", script.needs_result || !script.result_variable.empty())
        .field("storesGlobals", script.stores_globals)
        .field("hidesVariables", setting.hides_variables);
    wire::write(order.key("inputs"), setting.inputs);
    order.end_object();
    return wire::read(
        call_java(objects, holder, fmt::format("{} script", objects.event), std::move(order), Sharing::Variables)
            .at("result"));
}

}  // namespace sluice::runtime
