#include "bpmn/script/exchange.h"

#include <unicode/ucnv.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>

#include "bpmn/schedule/period.h"

namespace sluice::bpmn {
namespace {

using Form = Exchange::Parcel::Form;

/// What the engine is taken to keep for any value, beside its text.
constexpr std::size_t cost_of_value = 100;
/// How many times its memory limit a script may pass in and out.
constexpr std::size_t crossing_allowance = 4;

std::string recode(std::string_view text, const char* from, const char* to) {
    // At worst, each byte is invalid and becomes U+FFFD.
    std::string result(3 * text.size(), '\0');
    UErrorCode status = U_ZERO_ERROR;
    result.resize(ucnv_convert(to, from, result.data(), static_cast<std::int32_t>(result.size()), text.data(),
                               static_cast<std::int32_t>(text.size()), &status));
    result.shrink_to_fit();
    return result;
}

std::string text_at(duk_context* context, duk_idx_t index) {
    duk_size_t size = 0;
    const char* text = duk_require_lstring(context, index, &size);
    return from_script_text({text, size});
}

}  // namespace

void push_text(duk_context* context, std::string_view text) {
    const std::string recoded = recode(text, "UTF-8", "CESU-8");
    duk_push_lstring(context, recoded.data(), recoded.size());
}

std::string from_script_text(std::string_view text) { return recode(text, "CESU-8", "UTF-8"); }

std::size_t Exchange::handle_of(const Value& value) {
    std::size_t handle = handles_.size();
    if (value.type() == Type::Json) handle = trees_.emplace(&value.json(), handle).first->second;
    if (handle == handles_.size()) {
        handles_.push_back(value);
        crossed_ += cost_of_value + (value.is_leaf() ? 0 : value.text().size());
    }
    return handle;
}

void Exchange::push(duk_context* context, const Value& value) {
    switch (value.type()) {
        case Type::Null: return duk_push_null(context);
        case Type::Boolean: return duk_push_boolean(context, value.number() != 0 ? 1 : 0);
        case Type::String: return push_text(context, value.text());
        case Type::Short:
        case Type::Integer:
        case Type::Long:
        case Type::Double:
            if (!std::isnan(value.real())) numbers_[value.real()] = value;
            return duk_push_number(context, value.real());
        default: duk_push_bare_object(context);
    }
    if (value.type() == Type::Date) {
        duk_push_number(context, static_cast<double>(value.number()));
        duk_put_prop_string(context, -2, "date");
        return;
    }
    const std::size_t known = handles_.size();
    const std::size_t handle = handle_of(value);
    duk_push_number(context, static_cast<double>(handle));
    duk_put_prop_string(context, -2, "handle");
    if (handle < known || value.type() != Type::Json || value.is_leaf()) return;
    push_text(context, value.text());
    duk_put_prop_string(context, -2, "json");
}

Exchange::Parcel Exchange::take(duk_context* context, duk_idx_t index) {
    switch (duk_get_type(context, index)) {
        case DUK_TYPE_BOOLEAN: return {Form::Boolean, static_cast<double>(duk_get_boolean(context, index))};
        case DUK_TYPE_NUMBER: return {Form::Number, duk_get_number(context, index)};
        case DUK_TYPE_STRING: return {Form::String, 0, text_at(context, index)};
        case DUK_TYPE_OBJECT: break;
        default: return {};
    }
    Parcel parcel;
    for (const auto& [field, form] : {std::pair{"date", Form::Date}, {"handle", Form::Handle}, {"json", Form::Json}}) {
        if (duk_get_prop_string(context, index, field) != 0) {
            parcel = {form, duk_get_number(context, -1), form == Form::Json ? text_at(context, -1) : ""};
        }
        duk_pop(context);
    }
    return parcel;
}

Value Exchange::read(const Parcel& parcel) {
    crossed_ += cost_of_value + parcel.text.size();
    switch (parcel.form) {
        case Form::Boolean: return Value::boolean(parcel.number != 0);
        case Form::Number: return read_number(parcel.number);
        case Form::String: return Value::string(parcel.text);
        case Form::Json: return Value::of_json(parse_json(parcel.text));
        case Form::Handle:
            if (parcel.number >= 0 && parcel.number < static_cast<double>(handles_.size())) {
                return handles_[static_cast<std::size_t>(parcel.number)];
            }
            fail(Fault::Execution, "the value is not one of the engine's");
        case Form::Date:
            if (std::abs(parcel.number) <= static_cast<double>(latest_time.time_since_epoch().count())) {
                return Value::date(Time(Duration(static_cast<std::int64_t>(parcel.number))));
            }
            fail(Fault::Execution, "the date is invalid, or after the year 9999");
        default: return {};
    }
}

// JavaScript has one type of number. Flowable's interpreter keeps the type of a number that is passed on, makes an
// integer of a literal, and a double of arithmetic on variables. Only the number itself can tell those apart here.
Value Exchange::read_number(double number) const {
    if (std::isnan(number)) return Value::real(number);
    if (const auto read = numbers_.find(number); read != numbers_.end()) return read->second;
    if (std::trunc(number) != number || std::abs(number) > std::numeric_limits<std::int32_t>::max()) {
        return Value::real(number);
    }
    const auto whole = static_cast<std::int32_t>(number);
    const bool computed = !numbers_.empty() && !script_.words.contains(std::to_string(std::abs(whole)));
    return computed ? Value::real(number) : Value::integer(whole);
}

bool Exchange::is_exhausted() const { return crossed_ > crossing_allowance * limits_.memory; }

}  // namespace sluice::bpmn
