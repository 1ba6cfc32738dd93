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

/// What a parser reads its tokens through. Each failure is a syntax error.
class TokenReader {
public:
    TokenReader(std::string_view source, std::size_t position)
        : source_(source), token_(read_token(source, position)) {}

    [[nodiscard]] const Token& peek() const { return token_; }
    Token advance();
    /// Advances if the next token is this symbol.
    bool accept(std::string_view symbol);
    void expect(std::string_view symbol);
    [[noreturn]] void unexpected(std::string_view expected) const;

protected:
    /// These two count how deep the text nests, up to `max_expression_depth`.
    void enter();
    void leave() { --depth_; }
    [[nodiscard]] std::string_view written(const Token& token) const;

    std::string_view source_;
    Token token_;

private:
    int depth_ = 0;
};

}  // namespace sluice::bpmn
