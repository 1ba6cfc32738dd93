#include "bpmn/model/form.h"

#include <unicode/smpdtfmt.h>
#include <unicode/timezone.h>

#include <algorithm>
#include <memory>

#include "bpmn/error.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

std::unique_ptr<icu::SimpleDateFormat> date_format(const std::string& pattern) {
    UErrorCode status = U_ZERO_ERROR;
    auto format =
        std::make_unique<icu::SimpleDateFormat>(icu::UnicodeString::fromUTF8(pattern), icu::Locale::getUS(), status);
    if (U_FAILURE(status)) fail(Fault::Invalid, "{} is not a date pattern", quote(pattern));
    format->setTimeZone(*icu::TimeZone::getGMT());
    format->setLenient(false);
    return format;
}

Value parse_date(const std::string& text, const std::string& pattern) {
    UErrorCode status = U_ZERO_ERROR;
    const UDate date = date_format(pattern)->parse(icu::UnicodeString::fromUTF8(text), status);
    if (U_FAILURE(status)) fail(Fault::Invalid, "expected a date like {}, found {}", pattern, quote(text));
    return Value::date(Time(Duration(static_cast<std::int64_t>(date))));
}

Value convert(const FormProperty& property, const std::string& text) {
    const std::string& type = property.type;
    Value given = Value::string(text);
    if (text.empty() && (type == "long" || type == "double" || type == "boolean" || type == "date")) return {};
    if (type == "long") return Value::long_integer(to_long(given));
    if (type == "double") return Value::real(to_double(given));
    if (type == "boolean") return Value::boolean(to_boolean(given));
    if (type == "date") return parse_date(text, property.date_pattern);
    const auto chosen = [&](const auto& choice) { return choice.first == text; };
    if (type == "enum" && std::none_of(property.choices.begin(), property.choices.end(), chosen)) {
        fail(Fault::Invalid, "{} is not one of its values", quote(text));
    }
    return given;
}

}  // namespace

Value FormProperty::parse(const std::string& text) const {
    try {
        return convert(*this, text);
    } catch (const Error& error) {
        fail(Fault::Invalid, "The form property '{}': {}", id, error.what());
    }
}

std::optional<std::string> FormProperty::show(const Value& value) const {
    if (value.is_null()) return std::nullopt;
    if (type != "date" || (value.type() != Type::Date && value.type() != Type::Instant)) return value.to_string();
    icu::UnicodeString shown;
    std::string text;
    return date_format(date_pattern)->format(static_cast<UDate>(value.number()), shown).toUTF8String(text);
}

}  // namespace sluice::bpmn
