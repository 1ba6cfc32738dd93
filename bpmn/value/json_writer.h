#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bpmn/value/time.h"

namespace sluice {

/// Writes compact JSON straight into a string, placing the commas. For answers and packed rows, where building a
/// tree first would cost more than the rest of the request.
class JsonWriter {
public:
    JsonWriter& begin_object();
    JsonWriter& end_object();
    JsonWriter& begin_array();
    JsonWriter& end_array();
    JsonWriter& key(std::string_view name);

    JsonWriter& null();
    /// Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const std::string& text) { return value(std::string_view(text)); }
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    JsonWriter& value(bool flag);
    JsonWriter& value(std::int64_t number);
    /// Always with a fraction or exponent. NaN and the infinities become the strings "NaN", "Infinity", "-Infinity".
    JsonWriter& value(double number);
    JsonWriter& value(Time time);
    template <std::integral Number>
    JsonWriter& value(Number number) {
        return value(static_cast<std::int64_t>(number));
    }
    template <typename T>
    JsonWriter& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : null();
    }
    /// Null for an empty text.
    JsonWriter& value_or_null(std::string_view text) { return text.empty() ? null() : value(text); }
    /// `json` must be one complete JSON value.
    JsonWriter& raw(std::string_view json);

    template <typename T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }
    JsonWriter& field_or_null(std::string_view name, std::string_view text) { return key(name).value_or_null(text); }

    [[nodiscard]] bool empty() const { return out_.empty(); }
    [[nodiscard]] std::string take() { return std::move(out_); }

private:
    void separate();

    std::string out_;
};

}  // namespace sluice
