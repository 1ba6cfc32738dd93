#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sluice {

/// What Java's `Double.toString` gives: `2.0`, `1.0E-4`, `NaN`, `-Infinity`.
[[nodiscard]] std::string format_double(double number);

/// Reads what `strtod` reads, whatever the locale. Empty unless that is the whole text.
[[nodiscard]] std::optional<double> parse_double(const std::string& text);

/// Java's rounding modes, in the order of their numbers. `Unnecessary` fails if anything would be lost.
enum class Rounding : std::uint8_t { Up, Down, Ceiling, Floor, HalfUp, HalfDown, HalfEven, Unnecessary };

/// An exact number, an integer times ten to the power of minus `scale`, that behaves as Java's BigDecimal.
/// Arithmetic throws Fault::Execution for a zero divisor, or a result beyond `max_digits`.
class Decimal {
public:
    /// The limit both on the digits of the integer and on the size of the scale.
    static constexpr int max_digits = 4000;

    /// Reads `-12.50` or `1e3`. Empty if the text is no number, or one beyond `max_digits`.
    [[nodiscard]] static std::optional<Decimal> parse(std::string_view text);
    /// As `parse`, for a text with neither point nor exponent.
    [[nodiscard]] static std::optional<Decimal> parse_integer(std::string_view text);
    /// Every digit of the binary fraction, so 0.1 has 55 places. Empty for NaN and the infinities.
    [[nodiscard]] static std::optional<Decimal> exactly(double number);

    /// With an exponent where Java writes one.
    [[nodiscard]] std::string to_string() const;
    [[nodiscard]] std::string to_plain_string() const;
    /// The lowest 64 bits of the whole part.
    [[nodiscard]] std::int64_t to_long() const;

    [[nodiscard]] int scale() const { return scale_; }
    [[nodiscard]] int precision() const { return static_cast<int>(digits_.size()); }
    [[nodiscard]] int sign() const { return negative_ ? -1 : digits_ == "0" ? 0 : 1; }

    [[nodiscard]] Decimal operator-() const;
    [[nodiscard]] Decimal operator+(const Decimal& other) const;
    [[nodiscard]] Decimal operator-(const Decimal& other) const { return *this + -other; }
    [[nodiscard]] Decimal operator*(const Decimal& other) const;
    /// Rounds half up, to the scale of the dividend.
    [[nodiscard]] Decimal operator/(const Decimal& other) const;
    /// Has the sign of the dividend.
    [[nodiscard]] Decimal operator%(const Decimal& other) const;
    /// The quotient, with `scale` places.
    [[nodiscard]] Decimal divided(const Decimal& divisor, int scale, Rounding rounding) const;
    /// Rounds, or adds zeros, to `scale` places.
    [[nodiscard]] Decimal rounded(int scale, Rounding rounding = Rounding::HalfUp) const;
    /// Without the zeros at its end, as far as `least_scale` allows.
    [[nodiscard]] Decimal stripped(int least_scale = -max_digits) const;
    /// Negative, zero or positive. The scale does not count: 12.5 equals 12.50.
    [[nodiscard]] int compare(const Decimal& other) const;

private:
    /// Keeps the big-integer library out of this header.
    struct Math;

    Decimal(bool negative, std::string digits, int scale);

    bool negative_;
    std::string digits_;  ///< With no leading zero, unless it is "0".
    int scale_;
};

}  // namespace sluice
