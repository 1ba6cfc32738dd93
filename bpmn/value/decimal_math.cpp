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

/// `dividend` times ten to the power of `shift`, over `divisor`, rounded half up.
Big quotient(Big dividend, int shift, Big divisor) {
    (shift > 0 ? dividend : divisor) *= power_of_ten(std::abs(shift));
    const Big size = (2 * abs(dividend) + abs(divisor)) / (2 * abs(nonzero(divisor)));
    return dividend.sign() == divisor.sign() ? size : -size;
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

Decimal Decimal::operator/(const Decimal& other) const {
    return Math::decimal(quotient(Math::integer(*this), other.scale_, Math::integer(other)), scale_);
}

Decimal Decimal::operator%(const Decimal& other) const {
    const int scale = std::max(scale_, other.scale_);
    return Math::decimal(Math::integer(*this, scale) % nonzero(Math::integer(other, scale)), scale);
}

Decimal Decimal::rounded(int scale) const {
    Math::check_size(static_cast<std::size_t>(std::abs(scale)));
    return Math::decimal(quotient(Math::integer(*this), scale - scale_, 1), scale);
}

int Decimal::compare(const Decimal& other) const {
    const int scale = std::max(scale_, other.scale_);
    return Math::integer(*this, scale).compare(Math::integer(other, scale));
}

}  // namespace sluice
