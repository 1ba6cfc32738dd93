#include "bpmn/expression/path/operations.h"

#include <algorithm>
#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/string_pattern.h"
#include "bpmn/expression/operators.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

using Form = PathOperation::Form;
using Operands = std::span<const Operand>;

/// A quotient has as many places as its dividend.
constexpr int places_in_arithmetic = 30;

[[noreturn]] void refuse(const Operand& operand, std::string_view wanted) {
    fail(Fault::Execution, "expected {}, found {}", wanted, operand.describe());
}

[[noreturn]] void refuse_to_compare(const Operand& left, const Operand& right) {
    fail(Fault::Execution, "cannot compare {} with {}", left.describe(), right.describe());
}

bool is_text(const Value& value) { return value.type() == Type::String || value.type() == Type::Uuid; }

/// A double counts as the digits that it is shown with, so that 4.6 in a variable equals 4.6 in a model.
std::optional<Decimal> number_in(const Value& value) {
    if (!value.is_number() && !is_text(value)) return std::nullopt;
    return Decimal::parse(with_ascii_digits(trim(value.to_string())));
}

std::optional<Time> time_in(const Value& value) {
    switch (value.type()) {
        case Type::Date:
        case Type::Instant:
        case Type::LocalDateTime: return Time(Duration(value.number()));
        case Type::LocalDate: return Time(std::chrono::days(value.number()));
        case Type::String: {
            std::string text(trim(value.text()));
            std::replace(text.begin(), text.end(), ' ', 'T');
            return parse_time(text);
        }
        default: return std::nullopt;
    }
}

std::optional<bool> flag_in(const Value& value) {
    if (value.type() != Type::Boolean && value.type() != Type::String) return std::nullopt;
    const std::string word = to_lower(trim(value.to_string()));
    return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

Decimal number_of(const Operand& operand) {
    const std::optional<Decimal> number = number_in(operand.value);
    if (!number) refuse(operand, "a number");
    return *number;
}

const std::string& text_of(const Operand& operand) {
    if (!is_text(operand.value)) refuse(operand, "a text");
    return operand.value.text();
}

std::vector<Operand> elements_of(const Operand& operand) {
    const Value list = operand.structure();
    if (!list.is_list()) refuse(operand, "a list");
    std::vector<Operand> elements(list.size());
    for (std::size_t index = 0; index < elements.size(); ++index) {
        elements[index] = {list.at(index), operand.path.empty() ? "" : fmt::format("{}[{}]", operand.path, index)};
    }
    return elements;
}

/// Empty unless both are numbers or both are dates. Texts are never ordered by their letters.
std::optional<int> order(const Value& left, const Value& right) {
    if (const auto first = number_in(left), second = number_in(right); first && second) return first->compare(*second);
    const std::optional<Time> first = time_in(left);
    const std::optional<Time> second = time_in(right);
    if (!first || !second) return std::nullopt;
    return *first == *second ? 0 : *first < *second ? -1 : 1;
}

/// Empty if their types do not go together. A field that is null goes only with a written `null`.
std::optional<bool> equality(const Operand& left, const Operand& right) {
    const Value& first = left.value;
    const Value& second = right.value;
    if (first.is_null() || second.is_null()) {
        const bool written = (first.is_null() && left.path.empty()) || (second.is_null() && right.path.empty());
        return written ? std::optional(first == second) : std::nullopt;
    }
    // Codes such as '007' and '7' differ.
    if (is_text(first) && is_text(second) && !(time_in(first) && time_in(second))) return first.text() == second.text();
    if (const Value one = left.structure(), other = right.structure();
        one.type() == Type::Json && other.type() == Type::Json) {
        return is_same(one, other);
    }
    if (flag_in(first) && flag_in(second)) return flag_in(first) == flag_in(second);
    const std::optional<int> sign = order(first, second);
    return sign ? std::optional(*sign == 0) : std::nullopt;
}

template <bool wanted>
Value equals(Operands operands) {
    const std::optional<bool> equal = equality(operands[0], operands[1]);
    if (!equal) refuse_to_compare(operands[0], operands[1]);
    return Value::boolean(*equal == wanted);
}

template <typename Test>
Value ranks(Operands operands) {
    const std::optional<int> sign = order(operands[0].value, operands[1].value);
    if (!sign) refuse_to_compare(operands[0], operands[1]);
    return Value::boolean(Test()(*sign, 0));
}

/// A list may mix types, but some element must be of one that could have matched.
bool is_among(const Operand& wanted, const std::vector<Operand>& elements) {
    bool comparable = elements.empty();
    for (const Operand& element : elements) {
        const std::optional<bool> equal = equality(wanted, element);
        if (equal.value_or(false)) return true;
        comparable = comparable || equal.has_value();
    }
    if (!comparable) refuse_to_compare(wanted, elements.front());
    return false;
}

template <bool wanted>
Value is_member(Operands operands) {
    return Value::boolean(is_among(operands[0], elements_of(operands[1])) == wanted);
}

/// Whether some element of the first list is, or is not, among those of the second.
bool has_element(Operands operands, bool among) {
    const std::vector<Operand> own = elements_of(operands[0]);
    const std::vector<Operand> others = elements_of(operands[1]);
    return std::any_of(own.begin(), own.end(), [&](const Operand& each) { return is_among(each, others) == among; });
}

Value contains(Operands operands) {
    if (operands[0].structure().is_list()) return Value::boolean(is_among(operands[1], elements_of(operands[0])));
    return Value::boolean(text_of(operands[0]).find(text_of(operands[1])) != std::string::npos);
}

Value length(Operands operands) {
    const Value whole = operands[0].structure();
    if (whole.type() != Type::Json && !is_text(whole)) refuse(operands[0], "a list or a text");
    return Value::long_integer(static_cast<std::int64_t>(is_text(whole) ? utf16_length(whole.text()) : whole.size()));
}

Value decimal(const Decimal& number) { return Value::of_text(Type::BigDecimal, number.to_string()); }

Value total(Operands operands) {
    Decimal sum = to_decimal(Value());
    for (const Operand& element : elements_of(operands[0])) sum = sum + number_of(element);
    return decimal(sum);
}

template <typename Beats>
Value extreme(Operands operands) {
    std::optional<Decimal> best;
    for (const Operand& element : elements_of(operands[0])) {
        const Decimal number = number_of(element);
        if (!best || Beats()(number.compare(*best), 0)) best = number;
    }
    if (!best) refuse(operands[0], "at least one number");
    return decimal(*best);
}

Value flag(Operands operands) {
    const std::optional<bool> holds = flag_in(operands[0].value);
    if (!holds) refuse(operands[0], "true or false");
    return Value::boolean(*holds);
}

Value precise_number(Operands operands) {
    const Decimal number = number_of(operands[0]);
    return decimal(number.rounded(std::max(number.scale(), places_in_arithmetic)));
}

constexpr auto operations = std::to_array<PathOperation>({
    {path_operations::flag, Form::Implied, flag},
    {path_operations::number, Form::Implied, precise_number},
    {"==", Form::Comparison, equals<true>},
    {"!=", Form::Comparison, equals<false>},
    {"≠", Form::Comparison, equals<false>},
    {"<", Form::Comparison, ranks<std::less<>>},
    {">", Form::Comparison, ranks<std::greater<>>},
    {"<=", Form::Comparison, ranks<std::less_equal<>>},
    {"≤", Form::Comparison, ranks<std::less_equal<>>},
    {">=", Form::Comparison, ranks<std::greater_equal<>>},
    {"≥", Form::Comparison, ranks<std::greater_equal<>>},
    {"in", Form::Infix, is_member<true>},
    {"nin", Form::Infix, is_member<false>},
    {"contains", Form::Infix, contains},
    {"anyof", Form::Infix, [](Operands of) { return Value::boolean(has_element(of, true)); }},
    {"noneof", Form::Infix, [](Operands of) { return Value::boolean(!has_element(of, true)); }},
    {"subsetof", Form::Infix, [](Operands of) { return Value::boolean(!has_element(of, false)); }},
    {"size", Form::Infix,
     [](Operands of) {
         return equals<true>(std::array{Operand{length(of), ""}, of[1]});
     }},
    {"startsWith", Form::Infix, [](Operands of) { return Value::boolean(text_of(of[0]).starts_with(text_of(of[1]))); }},
    {"endsWith", Form::Infix, [](Operands of) { return Value::boolean(text_of(of[0]).ends_with(text_of(of[1]))); }},
    {"=~", Form::Implied, [](Operands of) { return Value::boolean(matches_whole(text_of(of[0]), text_of(of[1]))); }},
    {path_operations::exists, Form::Question, [](Operands of) { return Value::boolean(!of[0].value.is_null()); }},
    {"empty", Form::Question, [](Operands of) { return Value::boolean(is_empty(of[0].structure())); }},
    {"length", Form::Function, length},
    {"sum", Form::Function, total},
    {"min", Form::Function, extreme<std::less<>>},
    {"max", Form::Function, extreme<std::greater<>>},
});

}  // namespace

std::string Operand::describe() const {
    const std::string content = value.is_number() ? abbreviate(value.to_string(), 100) : bpmn::describe(value);
    return path.empty() ? content : fmt::format("{} ({})", path, content);
}

Value Operand::structure() const {
    const std::string_view text = value.type() == Type::String ? trim(value.text()) : "";
    if (!text.starts_with('{') && !text.starts_with('[')) return value;
    try {
        return Value::of_json(parse_json(text));
    } catch (const Error&) {
        // Such as '[urgent] Pump 3'.
        return value;
    }
}

const PathOperation* find_path_operation(std::string_view name, PathOperation::Form form) {
    const auto* found = std::find_if(operations.begin(), operations.end(),
                                     [&](const PathOperation& each) { return each.name == name && each.form == form; });
    return found == operations.end() ? nullptr : found;
}

Value run_path_operation(std::string_view name, std::span<const Operand> operands) {
    const auto is_named = [&](const PathOperation& each) { return each.name == name; };
    return std::find_if(operations.begin(), operations.end(), is_named)->run(operands);
}

}  // namespace sluice::bpmn
