#include "runtime/interpreter/packed_values.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/base64.h"
#include "bpmn/value/json_writer.h"

namespace sluice::runtime {
namespace {

bool is_binary(Type type) { return type == Type::Bytes || type == Type::Serializable; }

Value unpack_value(const Json& json, Type type) {
    if (!is_binary(type)) return Value::of_json(json, type);
    return Value::of_text(type, from_base64(json.get<std::string>()).value_or(""));
}

}  // namespace

std::string pack_values(const NamedValues& values) {
    JsonWriter out;
    out.begin_array();
    for (const auto& [name, value] : values) {
        out.begin_array().value(name).value(rest_name(value.type()));
        (is_binary(value.type()) ? Value::string(to_base64(value.text())) : value).write(out);
        out.end_array();
    }
    return out.end_array().take();
}

NamedValues unpack_values(const Json& packed) {
    NamedValues values;
    for (const Json& entry : packed) {
        values.emplace_back(
            entry[0], entry[2].is_null() ? Value() : unpack_value(entry[2], type_named(entry[1].get<std::string>())));
    }
    return values;
}

}  // namespace sluice::runtime
