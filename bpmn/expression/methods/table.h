#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "bpmn/value/value.h"

/// The methods that expressions may call. Nothing outside these tables can be reached, other than through an Object.
namespace sluice::bpmn {

/// One call, whose number of arguments has been checked.
struct Call {
    const Value& receiver;
    std::span<const Value> arguments;

    /// The text of a string receiver.
    [[nodiscard]] const std::string& self() const { return receiver.text(); }
    /// An argument for a Java `String`, to which anything but null converts.
    [[nodiscard]] std::string text(std::size_t index) const;
    /// An argument for a Java `CharSequence`, to which JUEL converts nothing.
    [[nodiscard]] const std::string& sequence(std::size_t index) const;
    /// An argument for a Java `int`, or `absent` if the call has too few.
    [[nodiscard]] std::int32_t integer(std::size_t index, std::int32_t absent = 0) const;
};

struct Method {
    static constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

    std::string_view name;
    std::size_t fewest_arguments;
    std::size_t most_arguments;
    Value (*run)(const Call& call);
};

[[nodiscard]] std::span<const Method> string_methods();
[[nodiscard]] std::span<const Method> string_search_methods();
[[nodiscard]] std::span<const Method> string_pattern_methods();
[[nodiscard]] std::span<const Method> string_format_methods();
[[nodiscard]] std::span<const Method> json_methods();

/// Null if the type has no such method.
[[nodiscard]] const Method* find_method(Type receiver, std::string_view name);

/// The element at a numeric key or the field at any other; null if there is none. A negative index counts from the end.
[[nodiscard]] Value json_member(const Value& container, const Value& key);

}  // namespace sluice::bpmn
