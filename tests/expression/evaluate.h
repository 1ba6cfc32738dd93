#pragma once

#include <map>
#include <string>

#include "bpmn/expression/expression.h"

namespace sluice::bpmn::testing {

class SampleNames : public Names {
public:
    std::optional<Value> find(std::string_view name) override {
        const auto found = values.find(std::string(name));
        return found == values.end() ? std::nullopt : std::optional(found->second);
    }

    std::map<std::string, Value> values{
        {"none", Value()},
        {"n", Value::integer(6)},
        {"text", Value::string("to be😀or")},
        {"template", Value::string("${n}")},
        {"cost", Value::of_text(Type::BigDecimal, "10.00")},
        {"vast", Value::of_text(Type::BigInteger, "100000000000000000000")},
        {"epoch", Value::date(Time())},
        {"day", Value::of_number(Type::LocalDate, 21214)},  // 2028-01-31
        {"list", Value::of_text(Type::Json, "[]")},
        {"部件", Value::of_text(Type::Json, R"({"sizes":[4,5.5],"name":"bolt"})")},
    };
};

/// The type and text, such as `long 3`.
inline std::string show(const Value& value) {
    return value.is_null() ? "null" : std::string(rest_name(value.type())) + " " + value.to_string();
}

/// What `source` gives with the sample names.
inline std::string evaluate(const std::string& source) {
    SampleNames names;
    return show(Expression(source).evaluate(names));
}

}  // namespace sluice::bpmn::testing
