#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bpmn/expression/expression.h"

/// The methods that expressions may call. Nothing outside these tables can be reached, other than through an Object.
namespace sluice::bpmn {

/// One call, whose number of arguments has been checked.
struct Call {
    const Value& receiver;
    std::span<const Value> arguments;
    Names& names;

    /// The text of a string receiver.
    [[nodiscard]] const std::string& self() const { return receiver.text(); }
    /// An argument for a Java `String`, to which anything but null converts.
    [[nodiscard]] std::string text(std::size_t index) const;
    /// An argument for a Java `CharSequence`, to which JUEL converts nothing.
    [[nodiscard]] const std::string& sequence(std::size_t index) const;
    /// The first argument, which must have the receiver's type, as for `compareTo`.
    [[nodiscard]] const Value& peer() const;
    /// An argument for a Java `int`, or `absent` if the call has too few.
    [[nodiscard]] std::int32_t integer(std::size_t index, std::int32_t absent = 0) const;
};

struct Method {
    static constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

    std::string_view name;
    std::size_t fewest_arguments;
    std::size_t most_arguments;
    Value (*run)(const Call& call);

    /// Throws Fault::Execution unless it takes that many.
    void check_arguments(std::size_t count) const;
};

[[nodiscard]] std::span<const Method> string_methods();
[[nodiscard]] std::span<const Method> string_search_methods();
[[nodiscard]] std::span<const Method> string_pattern_methods();
[[nodiscard]] std::span<const Method> string_format_methods();
[[nodiscard]] std::span<const Method> boolean_methods();
[[nodiscard]] std::span<const Method> number_methods();
[[nodiscard]] std::span<const Method> double_methods();
[[nodiscard]] std::span<const Method> big_number_methods();
[[nodiscard]] std::span<const Method> moment_methods();
[[nodiscard]] std::span<const Method> date_methods();
[[nodiscard]] std::span<const Method> instant_methods();
[[nodiscard]] std::span<const Method> calendar_methods();
[[nodiscard]] std::span<const Method> day_methods();
[[nodiscard]] std::span<const Method> clock_methods();
[[nodiscard]] std::span<const Method> calendar_name_methods();
[[nodiscard]] std::span<const Method> json_methods();
[[nodiscard]] std::span<const Method> json_edit_methods();
[[nodiscard]] std::span<const Method> node_methods();

/// Null if there is no such method.
[[nodiscard]] const Method* find_in(std::span<const Method> methods, std::string_view name);
[[nodiscard]] const Method* find_method(Type receiver, std::string_view name);

[[nodiscard]] std::vector<std::string_view> method_names(Type receiver);

/// Whether the two are equal as elements of a list, where numbers compare by value whatever their types.
[[nodiscard]] bool is_same_element(const Value& left, const Value& right);

/// The position of an element in a JSON array, or of a value in an object; -1 if it is not there.
[[nodiscard]] std::int32_t position_in(const Value& container, const Value& wanted);

/// The element at a numeric key or the field at any other; null if there is none. A negative index counts from the end.
[[nodiscard]] Value json_member(const Value& container, const Value& key);

}  // namespace sluice::bpmn
