#include "bpmn/value/decimal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace sluice {
namespace {

bool all_digits(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

/// Removes a leading sign, and tells whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

std::optional<int> parse_exponent(std::string_view text) {
    const bool negative = take_sign(text);
    int exponent = 0;
    if (!all_digits(text) || std::from_chars(text.data(), text.data() + text.size(), exponent).ec != std::errc()) {
        return std::nullopt;
    }
    return negative ? -exponent : exponent;
}

}  // namespace

std::string format_double(double number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
    const bool fixed = number == 0 || (std::abs(number) >= 1e-3 && std::abs(number) < 1e7);
    std::array<char, 32> buffer{};
    const auto end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                   fixed ? std::chars_format::fixed : std::chars_format::scientific);
    const std::string_view shortest(buffer.data(), end.ptr);
    const std::size_t mark = shortest.find('e');
    std::string text(shortest.substr(0, mark));
    if (text.find('.') == std::string::npos) text += ".0";
    if (!fixed) text += "E" + std::to_string(parse_exponent(shortest.substr(mark + 1)).value_or(0));
    return text;
}

std::optional<double> parse_double(const std::string& text) {
    // Unlike from_chars, strtod rounds a number that is out of range to infinity or zero, as Java does.
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || end != text.c_str() + text.size()) return std::nullopt;
    return number;
}

Decimal::Decimal(bool negative, std::string digits, int scale)
    : negative_(negative && digits != "0"), digits_(std::move(digits)), scale_(scale) {}

std::optional<Decimal> Decimal::parse(std::string_view text) {
    const bool negative = take_sign(text);
    const std::size_t mark = text.find_first_of("eE");
    const std::optional<int> exponent = mark == std::string_view::npos ? 0 : parse_exponent(text.substr(mark + 1));
    std::string digits(text.substr(0, mark));
    std::int64_t scale = 0;
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        scale = static_cast<std::int64_t>(digits.size() - point);
    }
    if (!exponent || digits.empty() || !all_digits(digits)) return std::nullopt;
    digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
    scale -= *exponent;
    if (digits.size() > max_digits || std::abs(scale) > max_digits) return std::nullopt;
    return Decimal(negative, std::move(digits), static_cast<int>(scale));
}

std::optional<Decimal> Decimal::parse_integer(std::string_view text) {
    return text.find_first_of(".eE") == std::string_view::npos ? parse(text) : std::nullopt;
}

std::optional<Decimal> Decimal::exactly(double number) {
    constexpr int most_places = 1074;
    std::array<char, most_places + 312> buffer{};
    const auto end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::fixed, most_places);
    const std::string_view text(buffer.data(), end.ptr);
    return parse(text.substr(0, text.find_last_not_of('0') + 1));
}

std::string Decimal::to_string() const {
    const int exponent = static_cast<int>(digits_.size()) - 1 - scale_;
    if (scale_ >= 0 && exponent >= -6) return to_plain_string();
    return fmt::format("{}{}{}{}E{:+}", negative_ ? "-" : "", digits_.front(), digits_.size() > 1 ? "." : "",
                       digits_.substr(1), exponent);
}

std::string Decimal::to_plain_string() const {
    std::string text = digits_;
    const auto places = static_cast<std::size_t>(std::abs(scale_));
    if (scale_ > 0) {
        if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
        text.insert(text.size() - places, 1, '.');
    } else if (text != "0") {
        text.append(places, '0');
    }
    return negative_ ? "-" + text : text;
}

std::int64_t Decimal::to_long() const {
    std::uint64_t whole = 0;
    for (const char c : to_plain_string()) {
        if (c == '.') break;
        if (c != '-') whole = whole * 10 + static_cast<std::uint64_t>(c - '0');
    }
    return static_cast<std::int64_t>(negative_ ? -whole : whole);
}

Decimal Decimal::operator-() const { return {!negative_, digits_, scale_}; }

}  // namespace sluice
