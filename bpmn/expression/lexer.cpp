#include "bpmn/expression/lexer.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "bpmn/error.h"
#include "bpmn/expression/bounds.h"
#include "bpmn/value/decimal.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

struct Keyword {
    std::string_view word;
    std::string_view symbol;
};

constexpr auto keywords = std::to_array<Keyword>({{"and", "&&"},
                                                  {"or", "||"},
                                                  {"not", "!"},
                                                  {"eq", "=="},
                                                  {"ne", "!="},
                                                  {"lt", "<"},
                                                  {"le", "<="},
                                                  {"gt", ">"},
                                                  {"ge", ">="},
                                                  {"div", "/"},
                                                  {"mod", "%"},
                                                  {"empty", "empty"},
                                                  {"instanceof", "instanceof"}});

constexpr auto double_symbols = std::to_array<std::string_view>({"&&", "||", "==", "!=", "<=", ">="});

class Lexer {
public:
    Lexer(std::string_view source, std::size_t position) : source_(source), position_(position) {}

    Token read() {
        while (take_if(u_isWhitespace)) continue;
        start_ = position_;
        if (position_ == source_.size()) return token(Token::Kind::End);
        if (digit_at(position_) || (at(position_) == '.' && digit_at(position_ + 1))) return number();
        if (at(position_) == '\'' || at(position_) == '"') return string();
        if (take_if(u_isJavaIDStart)) return word();
        return symbol();
    }

private:
    [[nodiscard]] char at(std::size_t index) const { return index < source_.size() ? source_[index] : '\0'; }
    [[nodiscard]] bool digit_at(std::size_t index) const { return at(index) >= '0' && at(index) <= '9'; }
    [[nodiscard]] std::string_view taken() const { return source_.substr(start_, position_ - start_); }

    [[nodiscard]] Token token(Token::Kind kind, Value value = {}) const {
        return {kind, taken(), std::move(value), start_, position_};
    }

    bool take_if(UBool (*test)(UChar32)) {
        std::size_t next = position_;
        if (next == source_.size() || test(next_code_point(source_, next)) == 0) return false;
        position_ = next;
        return true;
    }

    void take_digits_from(std::size_t index) {
        for (position_ = index; digit_at(position_);) ++position_;
    }

    Token number() {
        take_digits_from(position_);
        const std::size_t whole_end = position_;
        if (at(position_) == '.') take_digits_from(position_ + 1);
        if (at(position_) == 'e' || at(position_) == 'E') {
            const std::size_t exponent = position_ + (at(position_ + 1) == '+' || at(position_ + 1) == '-' ? 2 : 1);
            if (digit_at(exponent)) take_digits_from(exponent);
        }
        if (position_ != whole_end) {
            return token(Token::Kind::Literal, Value::real(parse_double(std::string(taken())).value_or(0)));
        }
        std::int64_t whole = 0;
        if (std::from_chars(source_.data() + start_, source_.data() + position_, whole).ec != std::errc()) {
            fail_syntax(source_, start_, "the number does not fit in 64 bits");
        }
        return token(Token::Kind::Literal, Value::long_integer(whole));
    }

    Token string() {
        const char mark = source_[position_++];
        std::string text;
        for (; at(position_) != mark; ++position_) {
            if (position_ == source_.size()) fail_syntax(source_, start_, "the string is never closed");
            if (at(position_) == '\\') {
                ++position_;
                if (at(position_) != '\\' && at(position_) != mark) {
                    fail_syntax(source_, position_ - 1, "only a backslash or the string's own quote can be escaped");
                }
            }
            text += source_[position_];
        }
        ++position_;
        return token(Token::Kind::Literal, Value::string(std::move(text)));
    }

    Token word() {
        while (take_if(u_isJavaIDPart)) continue;
        const std::string_view text = taken();
        if (text == "null") return token(Token::Kind::Literal);
        if (text == "true" || text == "false") return token(Token::Kind::Literal, Value::boolean(text == "true"));
        for (const Keyword& keyword : keywords) {
            if (keyword.word == text) return {Token::Kind::Symbol, keyword.symbol, {}, start_, position_};
        }
        return token(Token::Kind::Name);
    }

    Token symbol() {
        if (std::count(double_symbols.begin(), double_symbols.end(), source_.substr(position_, 2)) != 0) ++position_;
        next_code_point(source_, position_);
        return token(Token::Kind::Symbol);
    }

    std::string_view source_;
    std::size_t position_;
    std::size_t start_ = 0;
};

}  // namespace

Token read_token(std::string_view source, std::size_t position) { return Lexer(source, position).read(); }

void fail_syntax(std::string_view source, std::size_t position, std::string_view problem) {
    fail(Fault::Execution, "syntax error at character {}: {}", utf16_length(source.substr(0, position)) + 1, problem);
}

Token TokenReader::advance() { return std::exchange(token_, read_token(source_, token_.end)); }

bool TokenReader::accept(std::string_view symbol) {
    if (!token_.is(symbol)) return false;
    advance();
    return true;
}

void TokenReader::expect(std::string_view symbol) {
    if (!accept(symbol)) unexpected(quote(symbol));
}

void TokenReader::unexpected(std::string_view expected) const {
    const std::string found = token_.kind == Token::Kind::End ? "the end" : quote(written(token_));
    fail_syntax(source_, token_.start, fmt::format("expected {}, found {}", expected, found));
}

void TokenReader::enter() {
    if (depth_++ <= max_expression_depth) return;
    fail_syntax(source_, token_.start, fmt::format("nested more than {} deep", max_expression_depth));
}

std::string_view TokenReader::written(const Token& token) const {
    return source_.substr(token.start, token.end - token.start);
}

}  // namespace sluice::bpmn
