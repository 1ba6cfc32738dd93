#include "runtime/interpreter/packed_values.h"

#include <nlohmann/json.hpp>

#include "bpmn/value/json_writer.h"

namespace sluice::runtime {

std::string pack_values(const NamedValues& values) {
    JsonWriter out;
    out.begin_array();
    for (const auto& [name, value] : values) {
        value.write(out.begin_array().value(name).value(rest_name(value.type())));
        out.end_array();
    }
    return out.end_array().take();
}

NamedValues unpack_values(const Json& packed) {
    NamedValues values;
    for (const Json& entry : packed) {
        values.emplace_back(
            entry[0], entry[2].is_null() ? Value() : Value::of_json(entry[2], type_named(entry[1].get<std::string>())));
    }
    return values;
}

}  // namespace sluice::runtime
