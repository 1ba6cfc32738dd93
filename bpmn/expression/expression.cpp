#include "bpmn/expression/expression.h"

#include <typeinfo>

#include "bpmn/expression/bounds.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/functions.h"
#include "bpmn/expression/members.h"
#include "bpmn/expression/parser.h"
#include "bpmn/expression/path/reading.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

using Kind = Term::Kind;

/// Has its own type because its message begins differently, and clients of Flowable look for that beginning.
struct UnknownName : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Evaluation {
public:
    explicit Evaluation(Names& names) : names_(names) {}

    Value of(const Term& node) {
        switch (node.kind) {
            case Kind::Name: return look_up(node.value.text());
            case Kind::Negate: return negate(flat(of(node.children.front())));
            case Kind::Not: return Value::boolean(!holds(node.children.front()));
            case Kind::Empty: return Value::boolean(is_empty(flat(of(node.children.front()))));
            case Kind::Chain: return chain(node);
            case Kind::Choice: return choice(node.children);
            case Kind::Path: return path(node.children);
            case Kind::Function: return counted(call_function(names_, node.value.text(), all_of(node.children)));
            case Kind::Variable: return names_.variable(of(node.children.front()).to_string());
            case Kind::Text: return text(node.children);
            case Kind::Field:
            case Kind::Operation: return evaluate_path_term(node, names_);
            default: return node.value;
        }
    }

private:
    bool holds(const Term& node) { return to_boolean(of(node)); }

    Value flat(Value value) { return value.type() == Type::Serializable ? names_.flatten(value) : std::move(value); }

    Value look_up(const std::string& name, bool may_be_bean = false) {
        std::optional<Value> value = names_.find(name);
        if (value) return *std::move(value);
        const std::string advice = may_be_bean ? names_.advice_on(name) : "";
        throw UnknownName(quote(name) + (advice.empty() ? "" : ", and no bean is bound to that name. " + advice));
    }

    Value chain(const Term& node) {
        Value result = of(node.children.front());
        for (std::size_t i = 0; i < node.operators.size(); ++i) {
            result = apply(node.operators[i], result, node.children[i + 1]);
        }
        return result;
    }

    Value apply(Operator op, const Value& left, const Term& right) {
        if (op == Operator::Or) return Value::boolean(to_boolean(left) || holds(right));
        if (op == Operator::And) return Value::boolean(to_boolean(left) && holds(right));
        const Value other = of(right);
        if (left.type() == Type::Serializable || other.type() == Type::Serializable) {
            if (!left.is_null() && !other.is_null()) return combine(op, flat(left), flat(other));
        }
        return combine(op, left, other);
    }

    static Value combine(Operator op, const Value& left, const Value& right) {
        return op < Operator::Add ? Value::boolean(compare(op, left, right)) : calculate(op, left, right);
    }

    Value choice(std::span<const Term> branches) {
        for (; branches.size() > 1; branches = branches.subspan(2)) {
            if (holds(branches[0])) return of(branches[1]);
        }
        return of(branches.front());
    }

    Value path(std::span<const Term> steps) {
        const Term& base = steps.front();
        Value result = base.kind == Kind::Name ? look_up(base.value.text(), true) : of(base);
        for (steps = steps.subspan(1); !steps.empty() && !result.is_null(); steps = steps.subspan(1)) {
            if (Foreign* foreign = result.type() >= Type::Serializable ? names_.open(result) : nullptr) {
                return foreign->follow(members_of(steps)).plain();
            }
            const Term& step = steps.front();
            const Value key = of(step.children.front());
            result = step.kind == Kind::Call ? call(result, key.to_string(), std::span(step.children).subspan(1))
                                             : read_property(names_, result, key);
        }
        return result.plain();
    }

    std::vector<Member> members_of(std::span<const Term> steps) {
        std::vector<Member> members;
        for (const Term& step : steps) {
            Member& member = members.emplace_back(Member{of(step.children.front()), std::nullopt});
            if (step.kind == Kind::Call) member.arguments = all_of(std::span(step.children).subspan(1));
        }
        return members;
    }

    std::vector<Value> all_of(std::span<const Term> nodes) {
        std::vector<Value> values;
        values.reserve(nodes.size());
        for (const Term& node : nodes) values.push_back(of(node));
        return values;
    }

    Value call(const Value& receiver, std::string_view name, std::span<const Term> nodes) {
        return counted(call_method(names_, receiver, name, all_of(nodes)), receiver.type() == Type::String);
    }

    /// Adds what a call returned to the text that this evaluation has built.
    Value counted(Value result, bool from_text = false) {
        if (from_text || result.type() == Type::String) built_ += result.text().size();
        if (built_ > max_built_in_all) {
            fail(Fault::Execution, "its methods return more than {} MiB of text in all", max_built_in_all >> 20);
        }
        return result;
    }

    Value text(std::span<const Term> parts) {
        std::string joined;
        for (const Term& part : parts) append_text(joined, flat(of(part)).to_string());
        return Value::string(std::move(joined));
    }

    Names& names_;
    std::size_t built_ = 0;
};

[[noreturn]] void fail_in(std::string_view source, std::string_view heading, std::string_view cause) {
    constexpr std::size_t longest_source = 1000;
    fail(Fault::Execution, "{}: {}: {}", heading, abbreviate(source, longest_source), cause);
}

}  // namespace

Value evaluate_term(const Term& term, Names& names) { return Evaluation(names).of(term); }

struct Expression::Parsed {
    std::string source;
    std::string prefix;
    bool literal = false;
    Term root;
    std::string problem;               ///< Why the source could not be parsed, if it could not.
    std::function<Value(Names&)> run;  ///< Set instead of `root` for another language.
};

Expression::Expression(std::string_view source) {
    source = trim(source);
    if (source.empty()) return;
    auto parsed = std::make_shared<Parsed>();
    parsed->source = source;
    std::size_t prefix_end = 0;
    parsed->prefix = read_plain_text(source, prefix_end);
    parsed->literal = prefix_end == source.size();
    try {
        parsed->root = parse_expression(source);
    } catch (const Error& error) {
        parsed->problem = error.what();
    }
    parsed_ = std::move(parsed);
}

Expression::Expression(std::string_view source, std::function<Value(Names&)> run)
    : parsed_(std::make_shared<Parsed>(Parsed{.source = std::string(source), .run = std::move(run)})) {}

const std::string& Expression::source() const {
    static const std::string none;
    return parsed_ ? parsed_->source : none;
}

bool Expression::is_literal() const { return !parsed_ || parsed_->literal; }

std::string_view Expression::literal_prefix() const { return parsed_ ? parsed_->prefix : std::string_view(); }

Value Expression::evaluate(Names& names) const {
    if (!parsed_) return {};
    if (parsed_->run) return parsed_->run(names);
    if (!parsed_->problem.empty()) fail_in(source(), "Error while parsing expression", parsed_->problem);
    try {
        return evaluate_term(parsed_->root, names);
    } catch (const UnknownName& name) {
        fail_in(source(), "Unknown property used in expression", fmt::format("no variable is named {}", name.what()));
    } catch (const Error& error) {
        // A subclass carries more than a message, and its handler needs all of it.
        if (error.fault() != Fault::Execution || typeid(error) != typeid(Error)) throw;
        fail_in(source(), "Error while evaluating expression", error.what());
    }
}

}  // namespace sluice::bpmn
