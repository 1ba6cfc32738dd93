#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "bpmn/value/value.h"

namespace sluice::bpmn {

struct Token {
    enum class Kind : std::uint8_t { End, Literal, Name, Symbol };

    Kind kind = Kind::End;
    /// As written, except that an operator word is given as its symbol: `and` is `&&`.
    std::string_view text{};
    /// For a literal.
    Value value{};
    /// Where the token starts and ends in the source, in bytes.
    std::size_t start = 0;
    std::size_t end = 0;

    [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
};

/// The first token at or after `position`. Any unknown character is a symbol, which the parser then refuses.
/// Throws Fault::Execution for a malformed literal.
[[nodiscard]] Token read_token(std::string_view source, std::size_t position);

/// Throws Fault::Execution, naming the place.
[[noreturn]] void fail_syntax(std::string_view source, std::size_t position, std::string_view problem);

}  // namespace sluice::bpmn
