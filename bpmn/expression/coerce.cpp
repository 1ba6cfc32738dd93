#include "bpmn/expression/coerce.h"

#include <unicode/uchar.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

[[noreturn]] void refuse(const Value& value, std::string_view wanted) {
    fail(Fault::Execution, "cannot convert {} to {}", describe(value), wanted);
}

bool counts_as_zero(const Value& value) {
    return value.is_null() || (value.type() == Type::String && value.text().empty());
}

template <typename Integer>
Integer parse_integer(const Value& value) {
    const std::string text = with_ascii_digits(value.text());
    const char* end = text.data() + text.size();
    const bool plus = text.starts_with('+') && !text.starts_with("+-");
    Integer number = 0;
    const auto [stop, error] = std::from_chars(text.data() + (plus ? 1 : 0), end, number);
    if (error != std::errc() || stop != end) refuse(value, "a whole number");
    return number;
}

template <typename Integer>
Integer saturate(double number) {
    using Limits = std::numeric_limits<Integer>;
    if (std::isnan(number)) return 0;
    if (number >= static_cast<double>(Limits::max())) return Limits::max();
    return number <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<Integer>(number);
}

template <typename Integer>
Integer to_integer(const Value& value) {
    if (counts_as_zero(value)) return 0;
    switch (value.type()) {
        case Type::Short:
        case Type::Integer:
        case Type::Long: return static_cast<Integer>(value.number());
        case Type::Double: return saturate<Integer>(value.real());
        case Type::BigInteger:
        case Type::BigDecimal: return static_cast<Integer>(to_decimal(value).to_long());
        case Type::String: return parse_integer<Integer>(value);
        default: refuse(value, "a number");
    }
}

/// Java allows blanks around a double and a type suffix after it, but only its own spelling of NaN and Infinity.
std::optional<double> parse_java_double(std::string_view text) {
    text = trim(text);
    const bool word = text.ends_with("NaN") || text.ends_with("Infinity");
    if (!word && text.find_first_of("nN") != std::string_view::npos) return std::nullopt;
    if (text.find_first_of("xX") != std::string_view::npos && text.find_first_of("pP") == std::string_view::npos) {
        return std::nullopt;
    }
    if (!text.empty() && text.find_last_of("dDfF") == text.size() - 1) text.remove_suffix(1);
    return parse_double(std::string(text));
}

}  // namespace

std::string with_ascii_digits(std::string_view text) {
    std::string ascii;
    for (std::size_t position = 0; position < text.size();) {
        const char first = text[position];
        const int digit = u_charDigitValue(next_code_point(text, position));
        ascii += digit < 0 ? first : static_cast<char>('0' + digit);
    }
    return ascii;
}

bool to_boolean(const Value& value) {
    switch (value.type()) {
        case Type::Null: return false;
        case Type::Boolean: return value.number() != 0;
        case Type::String: return value.text().size() == 4 && to_lower(value.text()) == "true";
        default: refuse(value, "a boolean");
    }
}

std::int64_t to_long(const Value& value) { return to_integer<std::int64_t>(value); }

std::int32_t to_int(const Value& value) { return to_integer<std::int32_t>(value); }

double to_double(const Value& value) {
    if (value.is_number()) return value.real();
    if (counts_as_zero(value)) return 0;
    const auto number = value.type() == Type::String ? parse_java_double(value.text()) : std::nullopt;
    if (!number) refuse(value, "a number");
    return *number;
}

Decimal to_decimal(const Value& value) {
    std::optional<Decimal> number;
    if (counts_as_zero(value)) {
        number = Decimal::parse("0");
    } else if (value.type() == Type::Double) {
        number = Decimal::exactly(value.real());
    } else if (value.is_number() || value.type() == Type::String) {
        number = Decimal::parse(with_ascii_digits(value.to_string()));
    }
    if (!number) refuse(value, fmt::format("a number of at most {} digits", Decimal::max_digits));
    return *number;
}

Decimal to_big_integer(const Value& value) {
    if (value.type() == Type::String && value.text().find_first_of(".eE") != std::string::npos) {
        refuse(value, "a whole number");
    }
    return to_decimal(value);
}

std::string to_text(const Value& value) { return value.to_string(); }

std::vector<std::string> to_texts(const Value& value) {
    if (!value.is_list()) return split(value.to_string(), ',');
    std::vector<std::string> texts;
    texts.reserve(value.size());
    for (std::size_t index = 0; index < value.size(); ++index) texts.push_back(value.at(index).to_string());
    return texts;
}

std::string describe(const Value& value) {
    if (value.is_null()) return "null";
    if (value.type() == Type::Object) return "an engine object";
    return fmt::format("{} {}", rest_name(value.type()), quote(value.to_string()));
}

}  // namespace sluice::bpmn
