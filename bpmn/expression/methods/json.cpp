// The methods of a list or a map, on JSON arrays and objects.

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/expression/operators.h"

namespace sluice::bpmn {
namespace {

Value get(const Call& call) {
    const Value& key = call.arguments[0];
    const bool before_start = key.is_number() && to_int(key) < 0;
    return key.is_null() || before_start ? Value() : json_member(call.receiver, key);
}

Value contains(const Call& call) {
    if (!call.receiver.is_list()) fail(Fault::Execution, "'contains' needs a JSON array; an object has 'containsKey'");
    const Value& wanted = call.arguments[0];
    const Json& elements = call.receiver.json();
    return Value::boolean(std::any_of(elements.begin(), elements.end(), [&](const Json& node) {
        const Value element = call.receiver.part(node);
        return element.is_number() && wanted.is_number() ? compare(Operator::Equal, element, wanted)
                                                         : is_same(element, wanted);
    }));
}

Value contains_key(const Call& call) {
    if (call.receiver.is_list()) fail(Fault::Execution, "'containsKey' needs a JSON object; an array has 'contains'");
    const Value& key = call.arguments[0];
    return Value::boolean(key.type() == Type::String && call.receiver.json().contains(key.text()));
}

constexpr auto methods = std::to_array<Method>({
    {"size", 0, 0, [](const Call& call) { return Value::integer(static_cast<std::int32_t>(call.receiver.size())); }},
    {"isEmpty", 0, 0, [](const Call& call) { return Value::boolean(is_empty(call.receiver)); }},
    {"get", 1, 1, get},
    {"contains", 1, 1, contains},
    {"containsKey", 1, 1, contains_key},
});

}  // namespace

std::span<const Method> json_methods() { return methods; }

Value json_member(const Value& container, const Value& key) {
    const Json& json = container.json();
    if (!key.is_number()) {
        const auto field = json.find(key.to_string());
        return field == json.end() ? Value() : container.part(*field);
    }
    const auto size = json.is_array() ? static_cast<std::int64_t>(json.size()) : 0;
    std::int64_t index = to_int(key);
    if (index < 0) index += size;
    return index >= 0 && index < size ? container.at(static_cast<std::size_t>(index)) : Value();
}

}  // namespace sluice::bpmn
