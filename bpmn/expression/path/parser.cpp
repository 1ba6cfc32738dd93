#include "bpmn/expression/path/parser.h"

#include <algorithm>
#include <utility>

#include "bpmn/error.h"
#include "bpmn/expression/lexer.h"
#include "bpmn/expression/path/literals.h"
#include "bpmn/expression/path/operations.h"

namespace sluice::bpmn {
namespace {

using Kind = Term::Kind;
using Form = PathOperation::Form;

template <typename... Terms>
Term term_of(Kind kind, std::string_view text, Terms... children) {
    Term term{kind, Value::string(std::string(text))};
    (term.children.push_back(std::move(children)), ...);
    return term;
}

bool selects_many(const Term& term) {
    const auto spreads = [](const Term& step) { return step.kind == Kind::Every || step.kind == Kind::Filter; };
    return term.kind == Kind::Field && std::any_of(term.children.begin(), term.children.end(), spreads);
}

/// JUEL would take null, or any text, for false. A filter holds if it finds something.
Term as_flag(Term term) {
    if (term.kind == Kind::Field && term.children.back().kind == Kind::Filter) {
        return term_of(Kind::Not, "", term_of(Kind::Empty, "", std::move(term)));
    }
    return term_of(Kind::Operation, path_operations::flag, std::move(term));
}

Term as_number(Term term) { return term_of(Kind::Operation, path_operations::number, std::move(term)); }

class PathParser : private TokenReader {
public:
    explicit PathParser(std::string_view source) : TokenReader(source, 0) {}

    Term parse() {
        Term whole = as_flag(disjunction());
        if (token_.kind != Token::Kind::End) unexpected("an operator or the end");
        return whole;
    }

private:
    using Infixes = std::initializer_list<std::pair<std::string_view, Operator>>;

    Term chain(Infixes infixes, Term (PathParser::*read_operand)(), Term (*convert)(Term)) {
        const auto next = [&] {
            return std::find_if(infixes.begin(), infixes.end(),
                                [&](const auto& each) { return token_.is(each.first); });
        };
        Term first = (this->*read_operand)();
        if (next() == infixes.end()) return first;
        Term node = term_of(Kind::Chain, "", convert(std::move(first)));
        while (next() != infixes.end()) {
            node.operators.push_back(next()->second);
            advance();
            node.children.push_back(convert((this->*read_operand)()));
        }
        return node;
    }

    Term disjunction() { return chain({{"||", Operator::Or}}, &PathParser::conjunction, as_flag); }
    Term conjunction() { return chain({{"&&", Operator::And}}, &PathParser::negation, as_flag); }
    Term sum() { return chain({{"+", Operator::Add}, {"-", Operator::Subtract}}, &PathParser::product, as_number); }
    Term product() {
        return chain({{"*", Operator::Multiply}, {"/", Operator::Divide}}, &PathParser::primary, as_number);
    }

    Term negation() {
        enter();
        Term node = accept("!") ? term_of(Kind::Not, "", as_flag(negation())) : relation();
        leave();
        return node;
    }

    Term relation() {
        Term left = sum();
        if (source_.substr(token_.start).starts_with("=~")) {
            std::size_t position = token_.start + 2;
            Term pattern = term_of(Kind::Constant, read_pattern(source_, position));
            token_ = read_token(source_, position);
            return term_of(Kind::Operation, "=~", std::move(left), std::move(pattern));
        }
        if (find_path_operation(token_.text, Form::Question)) return question(std::move(left));
        const bool negated = token_.is("!") && read_token(source_, token_.end).text == "in";
        if (negated) advance();
        const Token name = token_;
        const bool compares = find_path_operation(name.text, Form::Comparison) != nullptr;
        if (!compares && !find_path_operation(name.text, Form::Infix)) return left;
        advance();
        Term right = sum();
        if (compares && (selects_many(left) || selects_many(right))) {
            fail_syntax(source_, name.start,
                        "the path selects several values; to ask whether any fits, write $.items[?(@.price > 100)]");
        }
        return term_of(Kind::Operation, negated ? "nin" : name.text, std::move(left), std::move(right));
    }

    /// `$.x exists`, with or without `true` or `false` after it.
    Term question(Term subject) {
        Term asked = ask(advance(), std::move(subject));
        const bool denied = token_.value.type() == Type::Boolean && advance().value.number() == 0;
        return denied ? term_of(Kind::Not, "", std::move(asked)) : asked;
    }

    Term ask(const Token& name, Term subject) {
        if (subject.kind != Kind::Field) fail_syntax(source_, name.start, fmt::format("{} needs a path", name.text));
        return term_of(Kind::Operation, name.text, std::move(subject));
    }

    Term primary() {
        if (accept("(")) return until_bracket();
        if (token_.text == "$" || (token_.is("@") && item_ != Item::None)) return path();
        if (find_path_operation(token_.text, Form::Question)) {
            const Token name = advance();
            return ask(name, token_.text == "$" ? path() : bracketed());
        }
        return {Kind::Constant, read_literal(*this)};
    }

    Term bracketed() {
        expect("(");
        return until_bracket();
    }

    Term until_bracket() {
        Term node = disjunction();
        expect(")");
        return node;
    }

    Term path() {
        const Token base = advance();
        Term field{Kind::Field};
        if (base.is("@") && item_ == Item::Element) field.children.push_back({Kind::Item});
        std::string_view function;
        std::size_t end = base.end;
        while (function.empty() && (token_.is(".") || token_.is("["))) {
            const bool dotted = advance().is(".");
            if (!dotted && field.children.empty() && token_.is("?")) return filter_of_variables();
            if (dotted && !field.children.empty() && read_token(source_, token_.end).is("(")) {
                function = function_name();
                continue;
            }
            field.children.push_back(dotted ? name_step() : bracket_step());
            if (!dotted && !token_.is("]")) unexpected("']'");
            end = advance().end;
        }
        if (field.children.empty() ||
            (field.children.front().kind != Kind::Item && field.children.front().value.type() != Type::String)) {
            fail_syntax(source_, base.start, "a path begins with the name of a variable, as in $.amount");
        }
        field.value = Value::string(std::string(source_.substr(base.start, end - base.start)));
        return function.empty() ? field : term_of(Kind::Operation, function, std::move(field));
    }

    std::string_view function_name() {
        if (!find_path_operation(token_.text, Form::Function)) unexpected("length, min, max or sum");
        const std::string_view name = advance().text;
        expect("(");
        expect(")");
        return name;
    }

    /// Leaves the step's last token unread, as the next does. A field may be named like an operator, or `null`.
    Term name_step() {
        if (token_.is("*")) return {Kind::Every};
        const bool is_word = token_.kind == Token::Kind::Name ||
                             (!token_.text.empty() && written(token_).front() >= 'a' && written(token_).front() <= 'z');
        if (!is_word) unexpected("a name");
        return term_of(Kind::Constant, written(token_));
    }

    Term bracket_step() {
        if (accept("*")) return {Kind::Every};
        if (token_.is("?")) return {Kind::Filter, {}, {filter(Item::Element)}};
        if (token_.value.type() == Type::String) return {Kind::Constant, advance().value};
        const bool from_end = accept("-");
        if (token_.value.type() != Type::Long) unexpected("a name in quotes, an index, * or ?(...)");
        return {Kind::Constant, Value::long_integer((from_end ? -1 : 1) * advance().value.number())};
    }

    /// What `@` stands for.
    enum class Item { None, Element, Variables };

    Term filter(Item item) {
        const Item outer = std::exchange(item_, item);
        advance();
        Term test = as_flag(bracketed());
        item_ = outer;
        return test;
    }

    /// `$[?(@.amount < 5)]`, which is how a whole condition is written for Jayway's JsonPath.
    Term filter_of_variables() {
        Term test = filter(Item::Variables);
        expect("]");
        return test;
    }

    Item item_ = Item::None;
};

}  // namespace

Term parse_path_condition(std::string_view source) { return PathParser(source).parse(); }

}  // namespace sluice::bpmn
