#include "bpmn/expression/methods/table.h"

#include <array>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/operators.h"

namespace sluice::bpmn {
namespace {

struct Table {
    Type receiver;
    std::span<const Method> (*methods)();
};

constexpr auto tables = std::to_array<Table>({
    {Type::String, string_methods},
    {Type::String, string_search_methods},
    {Type::String, string_pattern_methods},
    {Type::String, string_format_methods},
    {Type::Json, json_methods},
});

constexpr auto methods_of_any_type = std::to_array<Method>({
    {"equals", 1, 1, [](const Call& call) { return Value::boolean(is_same(call.receiver, call.arguments[0])); }},
    {"toString", 0, 0, [](const Call& call) { return Value::string(call.receiver.to_string()); }},
});

const Method* find_in(std::span<const Method> methods, std::string_view name) {
    for (const Method& method : methods) {
        if (method.name == name) return &method;
    }
    return nullptr;
}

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

std::int32_t Call::integer(std::size_t index, std::int32_t absent) const {
    return index < arguments.size() ? to_int(arguments[index]) : absent;
}

const Method* find_method(Type receiver, std::string_view name) {
    for (const Table& table : tables) {
        if (table.receiver != receiver) continue;
        if (const Method* method = find_in(table.methods(), name)) return method;
    }
    return find_in(methods_of_any_type, name);
}

}  // namespace sluice::bpmn
