#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "bpmn/error.h"
#include "bpmn/value/decimal.h"

namespace sluice {
namespace {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

Big power_of_ten(int exponent) { return pow(Big(10), static_cast<unsigned>(exponent)); }

const Big& nonzero(const Big& divisor) {
    if (divisor.is_zero()) fail(Fault::Execution, "division by zero");
    return divisor;
}

/// Whether a quotient that is not whole moves away from zero. `half` compares what is left over with one half.
bool rounds_away(Rounding rounding, bool negative, int half, bool odd) {
    switch (rounding) {
        case Rounding::Up: return true;
        case Rounding::Down: return false;
        case Rounding::Ceiling: return !negative;
        case Rounding::Floor: return negative;
        case Rounding::HalfUp: return half >= 0;
        case Rounding::HalfDown: return half > 0;
        case Rounding::HalfEven: return half > 0 || (half == 0 && odd);
        case Rounding::Unnecessary: break;
    }
    fail(Fault::Execution, "the result is not exact, so it needs a scale and a rounding mode such as 'HALF_UP'");
}

/// `dividend` times ten to the power of `shift`, over `divisor`.
Big quotient(Big dividend, int shift, Big divisor, Rounding rounding) {
    (shift > 0 ? dividend : divisor) *= power_of_ten(std::abs(shift));
    const bool negative = dividend.sign() != nonzero(divisor).sign();
    Big size;
    Big rest;
    divide_qr(abs(dividend), abs(divisor), size, rest);
    if (!rest.is_zero() && rounds_away(rounding, negative, (2 * rest).compare(abs(divisor)), bit_test(size, 0))) ++size;
    return negative ? -size : size;
}

}  // namespace

struct Decimal::Math {
    static Big integer(const Decimal& number) {
        const Big size(number.digits_);
        return number.negative_ ? -size : size;
    }

    /// The integer that `number` has at a scale no smaller than its own.
    static Big integer(const Decimal& number, int scale) {
        return integer(number) * power_of_ten(scale - number.scale_);
    }

    static void check_size(std::size_t digits) {
        if (digits > max_digits) fail(Fault::Execution, "a number would have more than {} digits", max_digits);
    }

    static Decimal decimal(const Big& integer, int scale) {
        std::string digits = abs(integer).str();
        check_size(std::max(digits.size(), static_cast<std::size_t>(std::abs(scale))));
        return {integer.sign() < 0, std::move(digits), scale};
    }
};

Decimal Decimal::operator+(const Decimal& other) const {
    const int scale = std::max(scale_, other.scale_);
    return Math::decimal(Math::integer(*this, scale) + Math::integer(other, scale), scale);
}

Decimal Decimal::operator*(const Decimal& other) const {
    return Math::decimal(Math::integer(*this) * Math::integer(other), scale_ + other.scale_);
}

Decimal Decimal::operator/(const Decimal& other) const { return divided(other, scale_, Rounding::HalfUp); }

Decimal Decimal::operator%(const Decimal& other) const {
    const int scale = std::max(scale_, other.scale_);
    return Math::decimal(Math::integer(*this, scale) % nonzero(Math::integer(other, scale)), scale);
}

Decimal Decimal::divided(const Decimal& divisor, int scale, Rounding rounding) const {
    Math::check_size(static_cast<std::size_t>(std::abs(std::int64_t{scale})));
    const int shift = scale - scale_ + divisor.scale_;
    return Math::decimal(quotient(Math::integer(*this), shift, Math::integer(divisor), rounding), scale);
}

Decimal Decimal::rounded(int scale, Rounding rounding) const { return divided({false, "1", 0}, scale, rounding); }

Decimal Decimal::stripped(int least_scale) const {
    if (sign() == 0) return {false, "0", std::max(least_scale, 0)};
    const int zeros = precision() - 1 - static_cast<int>(digits_.find_last_not_of('0'));
    return rounded(std::max(scale_ - zeros, std::min(least_scale, scale_)));
}

int Decimal::compare(const Decimal& other) const {
    const int scale = std::max(scale_, other.scale_);
    return Math::integer(*this, scale).compare(Math::integer(other, scale));
}

}  // namespace sluice
