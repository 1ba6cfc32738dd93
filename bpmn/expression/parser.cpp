#include "bpmn/expression/parser.h"

#include <array>
#include <utility>

#include "bpmn/error.h"
#include "bpmn/expression/functions.h"
#include "bpmn/expression/lexer.h"

namespace sluice::bpmn {
namespace {

using Kind = Term::Kind;

struct Infix {
    std::string_view symbol;
    Operator op;
    int level;  ///< A higher one binds more tightly.
};

constexpr auto infixes = std::to_array<Infix>({
    {"||", Operator::Or, 0},
    {"&&", Operator::And, 1},
    {"==", Operator::Equal, 2},
    {"!=", Operator::NotEqual, 2},
    {"<", Operator::Less, 3},
    {"<=", Operator::LessOrEqual, 3},
    {">", Operator::Greater, 3},
    {">=", Operator::GreaterOrEqual, 3},
    {"+", Operator::Add, 4},
    {"-", Operator::Subtract, 4},
    {"*", Operator::Multiply, 5},
    {"/", Operator::Divide, 5},
    {"%", Operator::Remainder, 5},
});

constexpr auto prefixes =
    std::to_array<std::pair<std::string_view, Kind>>({{"-", Kind::Negate}, {"!", Kind::Not}, {"empty", Kind::Empty}});

bool opens_part(std::string_view text) { return text.starts_with("${") || text.starts_with("#{"); }

Term text_node(Kind kind, std::string_view text) { return {kind, Value::string(std::string(text))}; }

Term parent_of(Term child, Kind kind) {
    Term parent{kind};
    parent.children.push_back(std::move(child));
    return parent;
}

/// The node, or its child if it has just one and so adds nothing.
Term simplified(Term node) { return node.children.size() == 1 ? std::move(node.children.front()) : std::move(node); }

/// Parses what stands between one pair of braces, by recursive descent.
class Parser : private TokenReader {
public:
    Parser(std::string_view source, std::size_t position) : TokenReader(source, position) {}

    /// Leaves `end` just after the closing brace. What follows it is plain text, and must not be read as a token.
    Term parse(std::size_t& end) {
        Term node = choice();
        if (!token_.is("}")) unexpected("an operator or '}'");
        end = token_.end;
        return node;
    }

private:
    Term choice() {
        enter();
        Term node = parent_of(chain(0), Kind::Choice);
        while (accept("?")) {
            node.children.push_back(choice());
            expect(":");
            // Flowable takes any operator word after a colon for the name of a function, as in `vars:empty`.
            if (is_operator_word(token_)) {
                fail_syntax(source_, token_.start,
                            fmt::format("after ':', write ({} ...) in brackets", written(token_)));
            }
            node.children.push_back(chain(0));
        }
        leave();
        return simplified(std::move(node));
    }

    /// An operator's right operand takes all tighter operators with it, so the rest apply from left to right.
    Term chain(int lowest_level) {
        Term node = parent_of(unary(), Kind::Chain);
        for (const Infix* infix = next_infix(); infix != nullptr && infix->level >= lowest_level;
             infix = next_infix()) {
            advance();
            node.operators.push_back(infix->op);
            node.children.push_back(chain(infix->level + 1));
        }
        return simplified(std::move(node));
    }

    Term unary() {
        for (const auto& [symbol, kind] : prefixes) {
            if (!accept(symbol)) continue;
            enter();
            Term node = parent_of(unary(), kind);
            leave();
            return node;
        }
        return path();
    }

    Term path() {
        Term node = parent_of(primary(), Kind::Path);
        while (token_.is(".") || token_.is("[")) {
            Term step = parent_of(key(), Kind::Property);
            if (token_.is("(")) {
                step.kind = Kind::Call;
                read_arguments(step);
            }
            node.children.push_back(std::move(step));
        }
        return simplified(std::move(node));
    }

    Term key() {
        if (accept("[")) return choice_until("]");
        advance();
        if (token_.kind != Token::Kind::Name) unexpected("a name");
        return text_node(Kind::Constant, advance().text);
    }

    Term primary() {
        if (token_.kind == Token::Kind::Literal) return {Kind::Constant, advance().value};
        if (accept("(")) return choice_until(")");
        if (token_.kind != Token::Kind::Name) unexpected("a value");
        const Token name = advance();
        if (token_.is("(")) return function(std::string(name.text));
        if (!at_function_name(name.text)) return text_node(Kind::Name, name.text);
        advance();
        return function(fmt::format("{}:{}", name.text, written(advance())));
    }

    /// Tells `prefix:name(` from the colon of a choice. Flowable's functions on variables have names like `eq` and
    /// `empty`, which are operators anywhere else.
    [[nodiscard]] bool at_function_name(std::string_view prefix) const {
        if (!token_.is(":")) return false;
        const Token name = read_token(source_, token_.end);
        const bool named = name.kind == Token::Kind::Name || (is_variables_prefix(prefix) && is_operator_word(name));
        return named && read_token(source_, name.end).is("(");
    }

    /// An unknown function fails the whole expression, even in a branch that is never taken.
    Term function(const std::string& name) {
        Term call = text_node(Kind::Function, name);
        read_arguments(call);
        check_function(name, call.children.size());
        if (is_variables_prefix(name.substr(0, name.find(':')))) {
            Term& first = call.children.front();
            if (first.kind == Kind::Name) first.kind = Kind::Constant;
            first = parent_of(std::move(first), Kind::Variable);
        }
        return call;
    }

    void read_arguments(Term& call) {
        expect("(");
        if (accept(")")) return;
        do {
            call.children.push_back(choice());
        } while (accept(","));
        expect(")");
    }

    Term choice_until(std::string_view closing) {
        Term node = choice();
        expect(closing);
        return node;
    }

    [[nodiscard]] const Infix* next_infix() const {
        for (const Infix& infix : infixes) {
            if (token_.is(infix.symbol)) return &infix;
        }
        return nullptr;
    }

    [[nodiscard]] bool is_operator_word(const Token& token) const {
        return token.kind == Token::Kind::Symbol && source_[token.start] >= 'a' && source_[token.start] <= 'z';
    }
};

}  // namespace

std::string read_plain_text(std::string_view source, std::size_t& position) {
    std::string text;
    while (position < source.size() && !opens_part(source.substr(position))) {
        if (source[position] == '\\' && opens_part(source.substr(position + 1))) ++position;
        text += source[position++];
    }
    return text;
}

Term parse_expression(std::string_view source) {
    Term whole{Kind::Text};
    char mark = '\0';
    for (std::size_t position = 0; position < source.size();) {
        if (!opens_part(source.substr(position))) {
            whole.children.push_back(text_node(Kind::Constant, read_plain_text(source, position)));
            continue;
        }
        if (mark != '\0' && mark != source[position]) fail_syntax(source, position, "${ and #{ cannot be mixed");
        mark = source[position];
        whole.children.push_back(Parser(source, position + 2).parse(position));
    }
    return simplified(std::move(whole));
}

}  // namespace sluice::bpmn
