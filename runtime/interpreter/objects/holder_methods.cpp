#include <nlohmann/json.hpp>

#include "bpmn/expression/coerce.h"
#include "bpmn/value/json_writer.h"
#include "runtime/interpreter/objects/methods.h"

namespace sluice::runtime::objects {
namespace {

template <Reach reach>
Value get(const Call& call) {
    return call.objects.read(call.self, call.text(0), reach).value_or(Value());
}

template <Reach reach>
Value get_instance(const Call& call) {
    const std::optional<Value> value = call.objects.read(call.self, call.text(0), reach);
    if (!value) return {};
    return call.objects.record(
        {{"name", Value::string(call.text(0))}, {"value", *value}, {"typeName", id_or_null(rest_name(value->type()))}});
}

template <Reach reach>
Value has(const Call& call) {
    return Value::boolean(get_variable(call.run, call.self, call.text(0), reach).has_value());
}

template <Reach reach, auto store>
Value set(const Call& call) {
    store(call.run, call.self, call.text(0), call.arguments[1], reach);
    return {};
}

template <Reach reach>
Value remove(const Call& call) {
    remove_variable(call.run, call.self, call.text(0), reach);
    return {};
}

template <Reach reach, bool with_values>
Value list(const Call& call) {
    JsonWriter out;
    with_values ? out.begin_object() : out.begin_array();
    for (const auto& [name, value] : all_variables(call.run, call.self, reach)) {
        with_values ? value.write(out.key(name)) : void(out.value(name));
    }
    return Value::of_text(Type::Json, (with_values ? out.end_object() : out.end_array()).take());
}

template <Reach reach>
Value has_any(const Call& call) {
    return Value::boolean(!all_variables(call.run, call.self, reach).empty());
}

template <Reach reach, auto store>
Value set_all(const Call& call) {
    const Value& values = call.arguments[0];
    if (values.type() != Type::Json || values.is_list()) {
        fail(Fault::Execution, "expected the variables as a JSON object, found {}", bpmn::describe(values));
    }
    for (const auto& field : values.json().items()) {
        store(call.run, call.self, field.key(), values.part(field.value()), reach);
    }
    return {};
}

template <Reach reach>
Value remove_all(const Call& call) {
    for (const std::string& name : bpmn::to_texts(call.arguments[0])) remove_variable(call.run, call.self, name, reach);
    return {};
}

template <Reach reach>
Value get_transient(const Call& call) {
    const auto* values = transients_holding(call.run, call.self, call.text(0), reach);
    return values ? values->at(call.text(0)) : Value();
}

template <Reach reach>
Value remove_transient(const Call& call) {
    if (auto* values = transients_holding(call.run, call.self, call.text(0), reach)) values->erase(call.text(0));
    return {};
}

}  // namespace

const Methods& holder_methods() {
    using enum Reach;
    static const Methods methods{
        {{"getVariable", 1}, get<Nearest>},
        {{"getVariableLocal", 1}, get<Local>},
        {{"getTransientVariable", 1}, get_transient<Nearest>},
        {{"getTransientVariableLocal", 1}, get_transient<Local>},
        {{"getVariableInstance", 1}, get_instance<Nearest>},
        {{"getVariableInstanceLocal", 1}, get_instance<Local>},
        {{"hasVariable", 1}, has<Nearest>},
        {{"hasVariableLocal", 1}, has<Local>},
        {{"hasVariables", 0}, has_any<Nearest>},
        {{"hasVariablesLocal", 0}, has_any<Local>},
        {{"setVariable", 2}, set<Nearest, set_variable>},
        {{"setVariableLocal", 2}, set<Local, set_variable>},
        {{"setTransientVariable", 2}, set<Nearest, set_transient>},
        {{"setTransientVariableLocal", 2}, set<Local, set_transient>},
        {{"removeVariable", 1}, remove<Nearest>},
        {{"removeVariableLocal", 1}, remove<Local>},
        {{"setVariables", 1}, set_all<Nearest, set_variable>},
        {{"setVariablesLocal", 1}, set_all<Local, set_variable>},
        {{"setTransientVariables", 1}, set_all<Nearest, set_transient>},
        {{"setTransientVariablesLocal", 1}, set_all<Local, set_transient>},
        {{"removeVariables", 1}, remove_all<Nearest>},
        {{"removeVariablesLocal", 1}, remove_all<Local>},
        {{"removeTransientVariable", 1}, remove_transient<Nearest>},
        {{"removeTransientVariableLocal", 1}, remove_transient<Local>},
        // The further argument only tells Flowable how to fetch.
        {{"getVariable", 2}, get<Nearest>},
        {{"getVariableLocal", 2}, get<Local>},
        {{"setVariable", 3}, set<Nearest, set_variable>},
        {{"setVariableLocal", 3}, set<Local, set_variable>},
        {{"getVariables", 0}, list<Nearest, true>},
        {{"getVariablesLocal", 0}, list<Local, true>},
        {{"getVariableNames", 0}, list<Nearest, false>},
        {{"getVariableNamesLocal", 0}, list<Local, false>},
        {{"getId", 0}, [](const Call& c) { return Value::string(c.self.id()); }},
        {{"getEventName", 0}, [](const Call& c) { return id_or_null(c.objects.event); }},
    };
    return methods;
}

}  // namespace sluice::runtime::objects
