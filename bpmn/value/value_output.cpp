// Shows values and their types as Flowable does.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bpmn/error.h"
#include "bpmn/value/decimal.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "bpmn/value/value.h"

namespace sluice {
namespace {

/// In the order of Type.
constexpr auto rest_names = std::to_array<std::string_view>(
    {"", "boolean", "short", "integer", "long", "double", "bigInteger", "bigDecimal", "string", "date", "instant",
     "localDate", "localDateTime", "uuid", "json", "binary", "serializable", ""});
static_assert(rest_names.size() == static_cast<std::size_t>(Type::Object) + 1);

Time time_of(const Value& value) { return Time(Duration(value.number())); }

std::string local_date(std::int64_t day) {
    const std::string text = format_time(Time(std::chrono::days(day)));
    return text.substr(0, text.find('T'));
}

std::string local_date_time(Time time) {
    std::string text = format_time_briefly(time);
    text.resize(text.size() - (text.ends_with(":00Z") ? 4 : 1));
    return text;
}

/// `Tue Mar 05 10:15:30 UTC 2024`.
std::string java_date(Time time) {
    constexpr std::string_view weekdays = "SunMonTueWedThuFriSat";
    constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
    const std::string iso = format_time(time);
    const std::size_t clock = iso.find('T');
    const std::size_t weekday = std::chrono::weekday(std::chrono::floor<std::chrono::days>(time)).c_encoding();
    const std::size_t month = std::stoul(iso.substr(clock - 5, 2)) - 1;
    return fmt::format("{} {} {} {} UTC {}", weekdays.substr(weekday * 3, 3), months.substr(month * 3, 3),
                       iso.substr(clock - 2, 2), iso.substr(clock + 1, 8), std::stol(iso));
}

std::string without_exponent(const std::string& decimal) {
    const std::optional<Decimal> number = Decimal::parse(decimal);
    return number ? number->to_plain_string() : decimal;
}

}  // namespace

std::string Value::to_string() const {
    switch (type_) {
        case Type::Boolean: return number_ != 0 ? "true" : "false";
        case Type::Short:
        case Type::Integer:
        case Type::Long: return std::to_string(number_);
        case Type::Double: return format_double(real());
        case Type::Date: return java_date(time_of(*this));
        case Type::Instant: return format_time_briefly(time_of(*this));
        case Type::LocalDate: return local_date(number_);
        case Type::LocalDateTime: return local_date_time(time_of(*this));
        // Java gives an address for these.
        case Type::Bytes:
        case Type::Serializable: return fmt::format("[{} bytes]", text().size());
        case Type::Object: return "[object]";
        default: return text();
    }
}

void Value::write(JsonWriter& out) const {
    switch (type_) {
        case Type::Boolean: out.value(number_ != 0); break;
        case Type::Short:
        case Type::Integer:
        case Type::Long: out.value(number_); break;
        case Type::Double: out.value(real()); break;
        case Type::BigDecimal: out.value(without_exponent(text())); break;
        case Type::BigInteger:
        case Type::String:
        case Type::Uuid: out.value(text()); break;
        case Type::Date: out.value(format_time_briefly(time_of(*this))); break;
        case Type::Instant:
        case Type::LocalDate:
        case Type::LocalDateTime: out.value(to_string()); break;
        case Type::Json: out.raw(text()); break;
        default: out.null();
    }
}

std::string_view rest_name(Type type) { return rest_names.at(static_cast<std::size_t>(type)); }

Type type_named(std::string_view name) {
    const auto* found = std::find(rest_names.begin(), rest_names.end(), name);
    if (found == rest_names.end()) fail(Fault::Invalid, "Unsupported variable type: {}", quote(name));
    return static_cast<Type>(found - rest_names.begin());
}

}  // namespace sluice
