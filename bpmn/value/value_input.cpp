// Makes values from the JSON that clients send.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "bpmn/error.h"
#include "bpmn/value/decimal.h"
#include "bpmn/value/text.h"
#include "bpmn/value/value.h"

namespace sluice {
namespace {

template <typename Number>
Value narrowest(Number number) {
    if (std::in_range<std::int32_t>(number)) return Value::integer(static_cast<std::int32_t>(number));
    if (std::in_range<std::int64_t>(number)) return Value::long_integer(static_cast<std::int64_t>(number));
    return Value::of_text(Type::BigInteger, std::to_string(number));
}

Value of_long_number(std::string digits) {
    if (digits.find_first_of(".eE") == std::string::npos) return Value::of_text(Type::BigInteger, std::move(digits));
    return Value::real(parse_double(digits).value_or(0));
}

/// A fraction is dropped, as in Flowable.
template <typename Target>
std::optional<Value> as_whole(const Value& sent, Type type) {
    constexpr double two_to_the_63 = 0x1p63;
    if (!sent.is_number() || sent.type() == Type::BigInteger) return std::nullopt;
    const bool floating = sent.type() == Type::Double;
    if (floating && !(std::abs(sent.real()) < two_to_the_63)) return std::nullopt;
    const std::int64_t whole = floating ? static_cast<std::int64_t>(sent.real()) : sent.number();
    if (!std::in_range<Target>(whole)) return std::nullopt;
    return Value::of_number(type, whole);
}

std::optional<Value> as_big(const Json& json, Type type) {
    const std::string digits = json.is_string() ? json.get<std::string>() : to_text(json);
    const auto number = type == Type::BigInteger ? Decimal::parse_integer(digits) : Decimal::parse(digits);
    if (!number) return std::nullopt;
    return Value::of_text(type, number->to_string());
}

/// Whether the text has as much of a clock and a zone as the type holds.
bool has_form_of(Type type, std::string_view text) {
    constexpr std::size_t date_length = 10;
    const bool clock = text.find('T') != std::string_view::npos;
    const bool zone = text.find_first_of("Z+-", date_length) != std::string_view::npos;
    switch (type) {
        case Type::Instant: return clock && zone;
        case Type::LocalDateTime: return clock && !zone;
        case Type::LocalDate: return !clock && !zone;
        default: return true;
    }
}

std::optional<Value> as_time(std::string_view text, Type type) {
    const std::optional<Time> time = parse_time(text);
    if (!time || !has_form_of(type, text)) return std::nullopt;
    const Duration since = time->time_since_epoch();
    return Value::of_number(type, type == Type::LocalDate ? since / std::chrono::days(1) : since.count());
}

std::optional<Value> as_uuid(std::string_view text) {
    constexpr std::string_view form = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const auto fits = [](char wanted, unsigned char c) { return wanted == '-' ? c == '-' : std::isxdigit(c) != 0; };
    if (!std::equal(form.begin(), form.end(), text.begin(), text.end(), fits)) return std::nullopt;
    return Value::of_text(Type::Uuid, to_lower(text));
}

std::optional<Value> convert(const Json& json, Type type) {
    Value sent = Value::of_json(json);
    if (sent.is_null() || sent.type() == type || type == Type::Json) return sent.as_collection(false);
    const bool is_text = sent.type() == Type::String;
    switch (type) {
        case Type::Short: return as_whole<std::int16_t>(sent, type);
        case Type::Integer: return as_whole<std::int32_t>(sent, type);
        case Type::Long: return as_whole<std::int64_t>(sent, type);
        case Type::Double: return sent.is_number() ? std::optional(Value::real(sent.real())) : std::nullopt;
        case Type::BigInteger:
        case Type::BigDecimal: return as_big(json, type);
        case Type::Date:
        case Type::Instant:
        case Type::LocalDate:
        case Type::LocalDateTime: return is_text ? as_time(sent.text(), type) : std::nullopt;
        case Type::Uuid: return is_text ? as_uuid(sent.text()) : std::nullopt;
        default: return std::nullopt;
    }
}

std::string expectation(Type type) {
    switch (type) {
        case Type::Boolean: return "true or false";
        case Type::Short: return "a number that fits in 16 bits";
        case Type::Integer: return "a number that fits in 32 bits";
        case Type::Long: return "a number that fits in 64 bits";
        case Type::Double: return "a number";
        case Type::BigInteger: return fmt::format("a whole number of at most {} digits", Decimal::max_digits);
        case Type::BigDecimal: return fmt::format("a number of at most {} digits", Decimal::max_digits);
        case Type::String: return "a string";
        case Type::Date:
        case Type::Instant: return "a string like 2030-05-06T04:30:00Z";
        case Type::LocalDate: return "a string like 2030-05-06";
        case Type::LocalDateTime: return "a string like 2030-05-06T04:30:00";
        case Type::Uuid: return "a string like 123e4567-e89b-12d3-a456-426614174000";
        default: return "a multipart upload";
    }
}

}  // namespace

Value Value::of_json(const Json& json) {
    switch (json.type()) {
        case Json::value_t::string: return string(json.get<std::string>());
        case Json::value_t::boolean: return boolean(json.get<bool>());
        case Json::value_t::number_integer: return narrowest(json.get<std::int64_t>());
        case Json::value_t::number_unsigned: return narrowest(json.get<std::uint64_t>());
        case Json::value_t::number_float: return real(json.get<double>());
        case Json::value_t::binary: return of_long_number(std::string(long_number(json)));
        // Most JSON variables are stored and returned but never looked into, and text is their smaller form.
        case Json::value_t::object:
        case Json::value_t::array: return of_text(Type::Json, to_text(json)).as_collection(true);
        default: return {};
    }
}

Value Value::of_json(const Json& json, Type type) {
    if (std::optional<Value> value = convert(json, type)) return *std::move(value);
    fail(Fault::Invalid, "A value of type {} must be {}, but found {}", rest_name(type), expectation(type),
         abbreviate(to_text(json), 100));
}

}  // namespace sluice
