#include <cmath>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/operators.h"

namespace sluice::bpmn {
namespace {

bool is_floating(const Value& value) {
    return value.type() == Type::Double ||
           (value.type() == Type::String && value.text().find_first_of(".eE") != std::string::npos);
}

/// The type in which JUEL carries out `op`.
Type working_type(Operator op, const Value& left, const Value& right) {
    const bool decimal = left.type() == Type::BigDecimal || right.type() == Type::BigDecimal;
    const bool big = left.type() == Type::BigInteger || right.type() == Type::BigInteger;
    const bool floating = is_floating(left) || is_floating(right);
    if (op == Operator::Divide) return decimal || big ? Type::BigDecimal : Type::Double;
    if (op == Operator::Remainder && (decimal || floating)) return Type::Double;
    if (decimal || (floating && big)) return Type::BigDecimal;
    if (floating) return Type::Double;
    return big ? Type::BigInteger : Type::Long;
}

double remainder_of(double left, double right) { return std::fmod(left, right); }

Decimal remainder_of(const Decimal& left, const Decimal& right) { return left % right; }

template <typename Number>
Number apply(Operator op, const Number& left, const Number& right) {
    switch (op) {
        case Operator::Add: return left + right;
        case Operator::Subtract: return left - right;
        case Operator::Multiply: return left * right;
        case Operator::Divide: return left / right;
        default: return remainder_of(left, right);
    }
}

/// Wraps around, as Java's long does.
std::int64_t apply_to_longs(Operator op, std::int64_t left, std::int64_t right) {
    const auto first = static_cast<std::uint64_t>(left);
    const auto second = static_cast<std::uint64_t>(right);
    switch (op) {
        case Operator::Add: return static_cast<std::int64_t>(first + second);
        case Operator::Subtract: return static_cast<std::int64_t>(first - second);
        case Operator::Multiply: return static_cast<std::int64_t>(first * second);
        default:
            if (right == 0) fail(Fault::Execution, "division by zero");
            // The processor traps on the smallest long over minus one.
            return right == -1 ? 0 : left % right;
    }
}

}  // namespace

Value calculate(Operator op, const Value& left, const Value& right) {
    if (left.is_null() && right.is_null()) return Value::long_integer(0);
    switch (const Type type = working_type(op, left, right)) {
        case Type::Long: return Value::long_integer(apply_to_longs(op, to_long(left), to_long(right)));
        case Type::Double: return Value::real(apply(op, to_double(left), to_double(right)));
        default: return Value::of_text(type, apply(op, to_decimal(left), to_decimal(right)).to_string());
    }
}

Value negate(const Value& value) {
    if (is_floating(value)) return Value::real(-to_double(value));
    switch (value.type()) {
        case Type::Short: return Value::of_number(Type::Short, static_cast<std::int16_t>(-value.number()));
        case Type::Integer: return Value::integer(static_cast<std::int32_t>(-value.number()));
        case Type::BigInteger:
        case Type::BigDecimal: return Value::of_text(value.type(), (-to_decimal(value)).to_string());
        default: return Value::long_integer(apply_to_longs(Operator::Subtract, 0, to_long(value)));
    }
}

}  // namespace sluice::bpmn
