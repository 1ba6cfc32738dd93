// The methods of a node of Jackson's JSON trees, which arrays, objects and leaves all have.

#include <array>
#include <nlohmann/json.hpp>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// The element at a numeric key or the field at any other; null if there is none.
const Json* member(const Call& call) {
    const Json& json = call.receiver.json();
    const Value& key = call.arguments[0];
    if (key.is_number()) {
        const auto index = static_cast<std::size_t>(to_long(key));
        return json.is_array() && index < json.size() ? &json[index] : nullptr;
    }
    const auto field = key.is_null() ? json.end() : json.find(key.to_string());
    return field == json.end() ? nullptr : &*field;
}

const Json* pointed_at(const Call& call) {
    try {
        const Json::json_pointer pointer(call.text(0));
        return call.receiver.json().contains(pointer) ? &call.receiver.json().at(pointer) : nullptr;
    } catch (const Json::exception&) {
        fail(Fault::Execution, "expected a JSON pointer such as /lines/0, found {}", quote(call.text(0)));
    }
}

/// Adds the fields of that name at any depth, but not those inside one that was found.
void find_fields(const Json& json, const std::string& name, std::vector<const Json*>& found) {
    if (!json.is_structured()) return;
    for (auto inner = json.begin(); inner != json.end(); ++inner) {
        json.is_object() && inner.key() == name ? found.push_back(&*inner) : find_fields(*inner, name, found);
    }
}

/// A field of the receiver itself comes before any that lies deeper.
const Json* first_field(const Call& call) {
    if (const Json* own = member(call)) return own;
    std::vector<const Json*> found;
    find_fields(call.receiver.json(), call.text(0), found);
    return found.empty() ? nullptr : found.front();
}

std::string text_of(const Value& node) {
    if (!node.is_leaf()) return "";
    return node.json().is_null() ? "null" : node.plain().to_string();
}

template <bool as_text>
Value all_fields(const Call& call) {
    std::vector<const Json*> found;
    find_fields(call.receiver.json(), call.text(0), found);
    Json list = Json::array();
    for (const Json* field : found) list.push_back(as_text ? Json(text_of(call.receiver.node(*field))) : *field);
    return Value::of_json(list);
}

using Find = const Json* (*)(const Call&);

template <Find find>
Value or_null(const Call& call) {
    const Json* found = find(call);
    return found ? call.receiver.node(*found) : Value();
}

template <Find find>
Value or_missing(const Call& call) {
    const Json* found = find(call);
    return found ? call.receiver.node(*found) : Value::missing_node();
}

Value required(const Call& call) {
    Value found = or_null<member>(call);
    if (found.is_null()) fail(Fault::Execution, "the JSON value has no member {}", quote(call.text(0)));
    return found;
}

/// To Jackson every leaf is empty, but a text may as well be the element of a Java list.
Value has_nothing(const Call& call) {
    const Value value = call.receiver.plain();
    return Value::boolean(value.type() == Type::String ? value.text().empty() : value.size() == 0);
}

Value fallback(const Call& call) { return call.arguments.empty() ? Value() : call.arguments[0]; }

/// What `asInt` and its like convert: a number, a boolean as 1 or 0, a text that holds a number, or the argument.
Value any_number(const Call& call) {
    Value value = call.receiver.plain();
    if (value.is_number()) return value;
    if (value.type() == Type::Boolean) return Value::long_integer(value.number());
    const auto number = value.type() == Type::String ? Decimal::parse(trim(value.text())) : std::nullopt;
    return number ? Value::of_text(Type::BigDecimal, number->to_string()) : fallback(call);
}

/// What `intValue` and its like convert: null, which is zero, for all but a number.
Value only_number(const Call& call) { return call.receiver.plain().is_number() ? call.receiver.plain() : Value(); }

Value as_boolean(const Call& call) {
    const Value value = call.receiver.plain();
    if (value.type() >= Type::Boolean && value.type() <= Type::Long) return Value::boolean(value.number() != 0);
    const std::string_view word = value.type() == Type::String ? trim(value.text()) : "";
    return Value::boolean(word == "true" || (word != "false" && to_boolean(fallback(call))));
}

Value as_text(const Call& call) {
    const bool absent = !call.arguments.empty() && call.receiver.plain().is_null();
    return absent ? call.arguments[0] : Value::string(text_of(call.receiver));
}

template <Type first, Type last = first>
Value holds(const Call& call) {
    const Type type = call.receiver.plain().type();
    return Value::boolean(type >= first && type <= last);
}

constexpr auto methods = std::to_array<Method>({
    {"size", 0, 0,
     [](const Call& c) { return Value::integer(c.receiver.is_leaf() ? 0 : static_cast<int>(c.receiver.size())); }},
    {"isEmpty", 0, 0, has_nothing},
    {"required", 1, 1, required},
    {"get", 1, 1, or_null<member>},
    {"path", 1, 1, or_missing<member>},
    {"at", 1, 1, or_missing<pointed_at>},
    {"findValue", 1, 1, or_null<first_field>},
    {"findPath", 1, 1, or_missing<first_field>},
    {"findValues", 1, 1, all_fields<false>},
    {"findValuesAsText", 1, 1, all_fields<true>},
    {"has", 1, 1, [](const Call& c) { return Value::boolean(member(c) != nullptr); }},
    {"hasNonNull", 1, 1, [](const Call& c) { return Value::boolean(member(c) != nullptr && !member(c)->is_null()); }},

    {"asText", 0, 1, as_text},
    {"asBoolean", 0, 1, as_boolean},
    {"asInt", 0, 1, [](const Call& c) { return Value::integer(to_int(any_number(c))); }},
    {"asLong", 0, 1, [](const Call& c) { return Value::long_integer(to_long(any_number(c))); }},
    {"asDouble", 0, 1, [](const Call& c) { return Value::real(to_double(any_number(c))); }},
    {"textValue", 0, 0, [](const Call& c) { return c.receiver.json().is_string() ? c.receiver.plain() : Value(); }},
    {"booleanValue", 0, 0, [](const Call& c) { return Value::boolean(c.receiver.plain() == Value::boolean(true)); }},
    {"numberValue", 0, 0, only_number},
    {"intValue", 0, 0, [](const Call& c) { return Value::integer(to_int(only_number(c))); }},
    {"longValue", 0, 0, [](const Call& c) { return Value::long_integer(to_long(only_number(c))); }},
    {"doubleValue", 0, 0, [](const Call& c) { return Value::real(to_double(only_number(c))); }},
    {"decimalValue", 0, 0,
     [](const Call& c) {
         return Value::of_text(Type::BigDecimal, to_decimal(Value::string(only_number(c).to_string())).to_string());
     }},

    {"isNull", 0, 0, [](const Call& c) { return Value::boolean(c.receiver.json().is_null()); }},
    {"isMissingNode", 0, 0, [](const Call& c) { return Value::boolean(c.receiver.json().is_discarded()); }},
    {"isArray", 0, 0, [](const Call& c) { return Value::boolean(c.receiver.json().is_array()); }},
    {"isObject", 0, 0, [](const Call& c) { return Value::boolean(c.receiver.json().is_object()); }},
    {"isValueNode", 0, 0,
     [](const Call& c) { return Value::boolean(c.receiver.is_leaf() && !c.receiver.json().is_discarded()); }},
    {"isContainerNode", 0, 0, holds<Type::Json>},
    {"isTextual", 0, 0, holds<Type::String>},
    {"isBoolean", 0, 0, holds<Type::Boolean>},
    {"isNumber", 0, 0, holds<Type::Short, Type::BigDecimal>},
    {"isInt", 0, 0, holds<Type::Integer>},
    {"isLong", 0, 0, holds<Type::Long>},
    {"isDouble", 0, 0, holds<Type::Double>},
    {"isFloatingPointNumber", 0, 0, holds<Type::Double>},
    {"isIntegralNumber", 0, 0,
     [](const Call&
            c) { return Value::boolean(c.receiver.plain().is_number() && !c.receiver.json().is_number_float()); }},
});

}  // namespace

std::span<const Method> node_methods() { return methods; }

}  // namespace sluice::bpmn
