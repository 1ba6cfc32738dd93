#include "bpmn/expression/methods/table.h"

#include <array>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/operators.h"

namespace sluice::bpmn {
namespace {

/// The methods of a range of types.
struct Table {
    Type first, last;
    std::span<const Method> (*methods)();

    [[nodiscard]] bool covers(Type type) const { return first <= type && type <= last; }
};

constexpr auto tables = std::to_array<Table>({
    {Type::String, Type::String, string_methods},
    {Type::String, Type::String, string_search_methods},
    {Type::String, Type::String, string_pattern_methods},
    {Type::String, Type::String, string_format_methods},
    {Type::String, Type::String, calendar_name_methods},
    {Type::Boolean, Type::Boolean, boolean_methods},
    {Type::Short, Type::BigDecimal, number_methods},
    {Type::Double, Type::Double, double_methods},
    {Type::BigInteger, Type::BigDecimal, big_number_methods},
    {Type::Date, Type::Date, date_methods},
    {Type::Instant, Type::LocalDateTime, moment_methods},
    {Type::Instant, Type::Instant, instant_methods},
    {Type::LocalDate, Type::LocalDateTime, calendar_methods},
    {Type::LocalDate, Type::LocalDate, day_methods},
    {Type::LocalDateTime, Type::LocalDateTime, clock_methods},
    {Type::Json, Type::Json, json_methods},
    {Type::Json, Type::Json, json_edit_methods},
    {Type::Json, Type::Json, node_methods},
});

constexpr auto methods_of_any_type = std::to_array<Method>({
    {"equals", 1, 1, [](const Call& call) { return Value::boolean(is_same(call.receiver, call.arguments[0])); }},
    {"toString", 0, 0, [](const Call& call) { return Value::string(call.receiver.to_string()); }},
});

[[noreturn]] void refuse_argument(std::size_t index, const Value& argument) {
    fail(Fault::Execution, "expected a string as argument {}, found {}", index + 1, describe(argument));
}

}  // namespace

std::string Call::text(std::size_t index) const {
    if (arguments[index].is_null()) refuse_argument(index, arguments[index]);
    return to_text(arguments[index]);
}

const std::string& Call::sequence(std::size_t index) const {
    if (arguments[index].type() != Type::String) refuse_argument(index, arguments[index]);
    return arguments[index].text();
}

const Value& Call::peer() const {
    if (arguments[0].type() == receiver.type()) return arguments[0];
    fail(Fault::Execution, "cannot compare {} with {}, which is of another type", describe(receiver),
         describe(arguments[0]));
}

std::int32_t Call::integer(std::size_t index, std::int32_t absent) const {
    return index < arguments.size() ? to_int(arguments[index]) : absent;
}

void Method::check_arguments(std::size_t count) const {
    if (count >= fewest_arguments && count <= most_arguments) return;
    fail(Fault::Execution, "the method '{}' cannot be called with {} argument{}", name, count, count == 1 ? "" : "s");
}

const Method* find_in(std::span<const Method> methods, std::string_view name) {
    for (const Method& method : methods) {
        if (method.name == name) return &method;
    }
    return nullptr;
}

std::vector<std::string_view> method_names(Type receiver) {
    std::vector<std::string_view> names;
    names.reserve(std::size(methods_of_any_type));
    for (const Method& method : methods_of_any_type) names.push_back(method.name);
    for (const Table& table : tables) {
        if (!table.covers(receiver)) continue;
        for (const Method& method : table.methods()) names.push_back(method.name);
    }
    return names;
}

const Method* find_method(Type receiver, std::string_view name) {
    for (const Table& table : tables) {
        if (!table.covers(receiver)) continue;
        if (const Method* method = find_in(table.methods(), name)) return method;
    }
    return find_in(methods_of_any_type, name);
}

}  // namespace sluice::bpmn
