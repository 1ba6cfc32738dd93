// The methods that read a JSON array or object as a Java list or map.

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/expression/operators.h"

namespace sluice::bpmn {
namespace {

const Json& array_of(const Value& value) {
    if (!value.is_list()) fail(Fault::Execution, "expected a JSON array, found {}", describe(value));
    return value.json();
}

const Json& object_of(const Value& value) {
    if (value.is_list()) fail(Fault::Execution, "expected a JSON object, found {}", describe(value));
    return value.json();
}

Value contains(const Call& call) {
    if (!call.receiver.is_list()) fail(Fault::Execution, "'contains' needs a JSON array; an object has 'containsKey'");
    return Value::boolean(position_in(call.receiver, call.arguments[0]) >= 0);
}

Value contains_all(const Call& call) {
    const Json& wanted = array_of(call.arguments[0]);
    return Value::boolean(std::all_of(wanted.begin(), wanted.end(), [&](const Json& node) {
        return position_in(call.receiver, call.arguments[0].part(node)) >= 0;
    }));
}

bool has_key(const Call& call) {
    if (call.receiver.is_list()) fail(Fault::Execution, "'containsKey' needs a JSON object; an array has 'contains'");
    const Value& key = call.arguments[0];
    return key.type() == Type::String && call.receiver.json().contains(key.text());
}

Value last_index_of(const Call& call) {
    auto index = static_cast<std::int32_t>(array_of(call.receiver).size()) - 1;
    while (index >= 0 && !is_same_element(call.receiver.at(index), call.arguments[0])) --index;
    return Value::integer(index);
}

Value sub_list(const Call& call) {
    const Json& list = array_of(call.receiver);
    const std::int32_t from = call.integer(0);
    const std::int32_t to = call.integer(1);
    if (from < 0 || from > to || static_cast<std::size_t>(to) > list.size()) {
        fail(Fault::Execution, "the range from {} to {} is not in a list of {}", from, to, list.size());
    }
    return Value::of_json(Json(list.begin() + from, list.begin() + to));
}

/// A new array, made from the key and value of each member.
template <typename Make>
Value collect(const Json& container, Make make) {
    Json list = Json::array();
    for (const auto& member : container.items()) list.push_back(make(member.key(), member.value()));
    return Value::of_json(list);
}

Value keys(const Call& call) {
    return collect(object_of(call.receiver), [](const std::string& key, const Json&) { return key; });
}

Value values(const Call& call) {
    return collect(call.receiver.json(), [](const std::string&, const Json& value) { return value; });
}

Value entries(const Call& call) {
    return collect(object_of(call.receiver), [](const std::string& key, const Json& value) {
        return Json::object({{"key", key}, {"value", value}});
    });
}

// An iterator is a copy of the list, from which `next` takes the first element.
constexpr auto methods = std::to_array<Method>({
    {"contains", 1, 1, contains},
    {"containsAll", 1, 1, contains_all},
    {"containsKey", 1, 1, [](const Call& c) { return Value::boolean(has_key(c)); }},
    {"containsValue", 1, 1, [](const Call& c) { return Value::boolean(position_in(c.receiver, c.arguments[0]) >= 0); }},
    {"getOrDefault", 2, 2,
     [](const Call& c) { return has_key(c) ? json_member(c.receiver, c.arguments[0]) : c.arguments[1]; }},
    {"indexOf", 1, 1, [](const Call& c) { return Value::integer(position_in(c.receiver, c.arguments[0])); }},
    {"lastIndexOf", 1, 1, last_index_of},
    {"subList", 2, 2, sub_list},
    {"keySet", 0, 0, keys},
    {"fieldNames", 0, 0, keys},
    {"values", 0, 0, values},
    {"elements", 0, 0, values},
    {"iterator", 0, 0, values},
    {"toArray", 0, 0, values},
    {"entrySet", 0, 0, entries},
    {"fields", 0, 0, entries},
    {"properties", 0, 0, entries},
    {"getKey", 0, 0, [](const Call& c) { return json_member(c.receiver, Value::string("key")); }},
    {"getValue", 0, 0, [](const Call& c) { return json_member(c.receiver, Value::string("value")); }},
    {"hasNext", 0, 0, [](const Call& c) { return Value::boolean(!array_of(c.receiver).empty()); }},
    {"deepCopy", 0, 0, [](const Call& c) { return Value::of_json(c.receiver.json()); }},
    {"clone", 0, 0, [](const Call& c) { return Value::of_json(c.receiver.json()); }},
});

}  // namespace

std::span<const Method> json_methods() { return methods; }

bool is_same_element(const Value& left, const Value& right) {
    return left.is_number() && right.is_number() ? compare(Operator::Equal, left, right) : is_same(left, right);
}

std::int32_t position_in(const Value& container, const Value& wanted) {
    std::int32_t position = 0;
    for (const Json& member : container.json()) {
        if (is_same_element(container.part(member), wanted)) return position;
        ++position;
    }
    return -1;
}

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
