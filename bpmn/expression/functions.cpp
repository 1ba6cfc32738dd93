// A function is kept as a method whose receiver is its first argument.

#include "bpmn/expression/functions.h"

#include <algorithm>
#include <array>

#include "bpmn/expression/bounds.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/expression/operators.h"
#include "bpmn/value/base64.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

/// Flowable drops the fraction of a number that it compares with a whole variable.
Value like_variable(const Value& variable, const Value& other) {
    const bool whole = variable.type() >= Type::Short && variable.type() <= Type::Long;
    return whole && other.is_number() ? Value::long_integer(to_long(other)) : other;
}

bool is_equal(const Call& call) {
    return is_same_element(call.receiver, like_variable(call.receiver, call.arguments[0]));
}

Value equals(const Call& call) { return Value::boolean(is_equal(call)); }

Value differs(const Call& call) { return Value::boolean(!call.receiver.is_null() && !is_equal(call)); }

template <Operator op>
Value ordered(const Call& call) {
    const Value& variable = call.receiver;
    const Value& other = call.arguments[0];
    if (variable.is_null() || other.is_null() || variable.type() == Type::Json) return Value::boolean(false);
    if (variable.type() != other.type() && !(variable.is_number() && other.is_number())) {
        fail(Fault::Execution, "cannot order {} and {}", describe(variable), describe(other));
    }
    return Value::boolean(compare(op, variable, like_variable(variable, other)));
}

Value exists(const Call& call) { return Value::boolean(!call.receiver.is_null()); }

/// Unlike for the operator, an object with no fields is not empty.
template <bool wanted>
Value emptiness(const Call& call) {
    const Value& variable = call.receiver;
    const bool can_be = variable.is_null() || variable.type() == Type::String || variable.is_list();
    return Value::boolean((can_be && is_empty(variable)) == wanted);
}

template <bool all>
Value contains(const Call& call) {
    const Value& variable = call.receiver;
    if (!variable.is_list() && variable.type() != Type::String) return Value::boolean(false);
    const auto found = [&](const Value& wanted) {
        if (variable.is_list()) return position_in(variable, wanted) >= 0;
        if (wanted.type() != Type::String && !wanted.is_null()) {
            fail(Fault::Execution, "expected a string to look for in a string, found {}", describe(wanted));
        }
        return !wanted.is_null() && variable.text().find(wanted.text()) != std::string::npos;
    };
    return Value::boolean(all ? std::ranges::all_of(call.arguments, found)
                              : std::ranges::any_of(call.arguments, found));
}

Value base64(const Call& call) {
    const Value& variable = call.receiver;
    if (variable.is_null()) return {};
    if (variable.type() != Type::String && variable.type() != Type::Bytes) {
        fail(Fault::Execution, "base64 needs a string or bytes, found {}", describe(variable));
    }
    std::string text = to_base64(call.self());
    check_text_size(text.size());
    return Value::string(std::move(text));
}

Value format_date(const Call& call) {
    const Value& date = call.receiver;
    if (date.is_null()) fail(Fault::Execution, "date:format needs a date, found null");
    return Value::string(date.type() == Type::Date ? format_time_briefly(Time(Duration(date.number())))
                                                   : date.to_string());
}

constexpr auto on_variables = std::to_array<Method>({
    {"get", 0, 0, [](const Call& c) { return c.receiver; }},
    {"getOrDefault", 1, 1, [](const Call& c) { return c.receiver.is_null() ? c.arguments[0] : c.receiver; }},
    {"exists", 0, 0, exists},
    {"exist", 0, 0, exists},
    {"isEmpty", 0, 0, emptiness<true>},
    {"empty", 0, 0, emptiness<true>},
    {"isNotEmpty", 0, 0, emptiness<false>},
    {"notEmpty", 0, 0, emptiness<false>},
    {"equals", 1, 1, equals},
    {"eq", 1, 1, equals},
    {"notEquals", 1, 1, differs},
    {"ne", 1, 1, differs},
    {"lowerThan", 1, 1, ordered<Operator::Less>},
    {"lessThan", 1, 1, ordered<Operator::Less>},
    {"lt", 1, 1, ordered<Operator::Less>},
    {"lowerThanOrEquals", 1, 1, ordered<Operator::LessOrEqual>},
    {"lessThanOrEquals", 1, 1, ordered<Operator::LessOrEqual>},
    {"lte", 1, 1, ordered<Operator::LessOrEqual>},
    {"greaterThan", 1, 1, ordered<Operator::Greater>},
    {"gt", 1, 1, ordered<Operator::Greater>},
    {"greaterThanOrEquals", 1, 1, ordered<Operator::GreaterOrEqual>},
    {"gte", 1, 1, ordered<Operator::GreaterOrEqual>},
    {"contains", 0, Method::any_number, contains<true>},
    {"containsAny", 0, Method::any_number, contains<false>},
    {"base64", 0, 0, base64},
});

constexpr auto others = std::to_array<Method>({
    {"date:format", 0, 0, format_date},
    {"task:get", 0, 0, [](const Call& c) { return c.names.task(c.receiver.to_string()); }},
});

const Method& function_named(std::string_view name) {
    const std::size_t colon = name.find(':');
    const Method* function = is_variables_prefix(name.substr(0, colon)) ? find_in(on_variables, name.substr(colon + 1))
                                                                        : find_in(others, name);
    if (function == nullptr) fail(Fault::Execution, "unknown function {}", quote(name));
    return *function;
}

}  // namespace

bool is_variables_prefix(std::string_view prefix) {
    return prefix == "variables" || prefix == "vars" || prefix == "var";
}

void check_function(std::string_view name, std::size_t arguments) {
    const Method& function = function_named(name);
    if (arguments <= function.fewest_arguments || arguments - 1 > function.most_arguments) {
        fail(Fault::Execution, "the function {} cannot be called with {} argument{}", quote(name), arguments,
             arguments == 1 ? "" : "s");
    }
}

Value call_function(Names& names, std::string_view name, std::span<const Value> arguments) {
    return function_named(name).run({arguments.front(), arguments.subspan(1), names});
}

}  // namespace sluice::bpmn
