// The methods of Java's Boolean, of its numbers, and of BigDecimal and BigInteger.

#include <algorithm>
#include <array>
#include <cmath>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/expression/operators.h"

namespace sluice::bpmn {
namespace {

bool is_whole(const Call& call) { return call.receiver.type() == Type::BigInteger; }

Decimal self(const Call& call) { return to_decimal(call.receiver); }

/// The first argument, in the type of a big receiver.
Decimal operand(const Call& call) {
    if (call.arguments[0].is_null()) fail(Fault::Execution, "expected a number, found null");
    return is_whole(call) ? to_big_integer(call.arguments[0]).rounded(0, Rounding::Down)
                          : to_decimal(call.arguments[0]);
}

Value big(const Call& call, const Decimal& number) { return Value::of_text(call.receiver.type(), number.to_string()); }

Value compare_to(const Call& call) {
    const Value& other = call.peer();
    if (compare(Operator::Less, call.receiver, other)) return Value::integer(-1);
    return Value::integer(compare(Operator::Equal, call.receiver, other) ? 0 : 1);
}

/// A mode's name or number.
Rounding rounding_of(const Value& mode) {
    constexpr auto names = std::to_array<std::string_view>(
        {"UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"});
    const auto index = static_cast<std::size_t>(
        mode.is_number() ? to_long(mode) : std::ranges::find(names, mode.text()) - names.begin());
    if (index >= names.size())
        fail(Fault::Execution, "expected a rounding mode such as 'HALF_UP', found {}", describe(mode));
    return static_cast<Rounding>(index);
}

Value divide(const Call& call) {
    const Decimal dividend = self(call);
    const Decimal divisor = operand(call);
    if (is_whole(call)) return big(call, dividend.divided(divisor, 0, Rounding::Down));
    if (call.arguments.size() > 1) {
        const int scale = call.arguments.size() == 3 ? call.integer(1) : dividend.scale();
        return big(call, dividend.divided(divisor, scale, rounding_of(call.arguments.back())));
    }
    // A quotient that ends needs at most one more place for each factor of two in the divisor.
    const int preferred = dividend.scale() - divisor.scale();
    const int enough = preferred + 4 * divisor.precision();
    return big(call, dividend.divided(divisor, enough, Rounding::Unnecessary).stripped(preferred));
}

Value modulo(const Call& call) {
    const Decimal modulus = operand(call);
    if (modulus.sign() <= 0) fail(Fault::Execution, "the modulus must be positive");
    return big(call, (self(call) % modulus + modulus) % modulus);
}

Value power(const Call& call) {
    std::int32_t exponent = call.integer(0);
    if (exponent < 0) fail(Fault::Execution, "the exponent must not be negative");
    Decimal result = to_decimal(Value::integer(1));
    for (Decimal square = self(call); exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = result * square;
        if (exponent > 1) square = square * square;
    }
    return big(call, result);
}

Value set_scale(const Call& call) {
    const Rounding rounding = call.arguments.size() == 2 ? rounding_of(call.arguments[1]) : Rounding::Unnecessary;
    return Value::of_text(Type::BigDecimal, self(call).rounded(call.integer(0), rounding).to_string());
}

template <int direction>
Value move_point(const Call& call) {
    const std::int64_t places = std::int64_t{direction} * call.integer(0);
    const Decimal moved = self(call) * to_decimal(Value::string(fmt::format("1e{}", places)));
    return Value::of_text(Type::BigDecimal, moved.rounded(std::max(moved.scale(), 0)).to_string());
}

constexpr auto of_booleans = std::to_array<Method>({
    {"booleanValue", 0, 0, [](const Call& c) { return c.receiver; }},
    {"compareTo", 1, 1, compare_to},
});

constexpr auto of_numbers = std::to_array<Method>({
    {"shortValue", 0, 0,
     [](const Call& c) { return Value::of_number(Type::Short, static_cast<std::int16_t>(to_int(c.receiver))); }},
    {"intValue", 0, 0, [](const Call& c) { return Value::integer(to_int(c.receiver)); }},
    {"longValue", 0, 0, [](const Call& c) { return Value::long_integer(to_long(c.receiver)); }},
    {"floatValue", 0, 0, [](const Call& c) { return Value::real(static_cast<float>(c.receiver.real())); }},
    {"doubleValue", 0, 0, [](const Call& c) { return Value::real(c.receiver.real()); }},
    {"compareTo", 1, 1, compare_to},
});

constexpr auto of_doubles = std::to_array<Method>({
    {"isNaN", 0, 0, [](const Call& c) { return Value::boolean(std::isnan(c.receiver.real())); }},
    {"isInfinite", 0, 0, [](const Call& c) { return Value::boolean(std::isinf(c.receiver.real())); }},
});

constexpr auto of_big_numbers = std::to_array<Method>({
    {"add", 1, 1, [](const Call& c) { return big(c, self(c) + operand(c)); }},
    {"subtract", 1, 1, [](const Call& c) { return big(c, self(c) - operand(c)); }},
    {"multiply", 1, 1, [](const Call& c) { return big(c, self(c) * operand(c)); }},
    {"divide", 1, 3, divide},
    {"remainder", 1, 1, [](const Call& c) { return big(c, self(c) % operand(c)); }},
    {"mod", 1, 1, modulo},
    {"pow", 1, 1, power},
    {"max", 1, 1, [](const Call& c) { return self(c).compare(operand(c)) >= 0 ? c.receiver : big(c, operand(c)); }},
    {"min", 1, 1, [](const Call& c) { return self(c).compare(operand(c)) <= 0 ? c.receiver : big(c, operand(c)); }},
    {"negate", 0, 0, [](const Call& c) { return big(c, -self(c)); }},
    {"abs", 0, 0, [](const Call& c) { return self(c).sign() < 0 ? big(c, -self(c)) : c.receiver; }},
    {"signum", 0, 0, [](const Call& c) { return Value::integer(self(c).sign()); }},
    {"scale", 0, 0, [](const Call& c) { return Value::integer(self(c).scale()); }},
    {"precision", 0, 0, [](const Call& c) { return Value::integer(self(c).precision()); }},
    {"setScale", 1, 2, set_scale},
    {"movePointLeft", 1, 1, move_point<-1>},
    {"movePointRight", 1, 1, move_point<1>},
    {"stripTrailingZeros", 0, 0,
     [](const Call& c) { return Value::of_text(Type::BigDecimal, self(c).stripped().to_string()); }},
    {"toPlainString", 0, 0, [](const Call& c) { return Value::string(self(c).to_plain_string()); }},
    {"toBigInteger", 0, 0,
     [](const Call& c) { return Value::of_text(Type::BigInteger, self(c).rounded(0, Rounding::Down).to_string()); }},
});

}  // namespace

std::span<const Method> boolean_methods() { return of_booleans; }
std::span<const Method> number_methods() { return of_numbers; }
std::span<const Method> double_methods() { return of_doubles; }
std::span<const Method> big_number_methods() { return of_big_numbers; }

}  // namespace sluice::bpmn
