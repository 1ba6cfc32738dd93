#include "bpmn/value/json_writer.h"

#include <array>
#include <charconv>
#include <cmath>

#include "bpmn/value/decimal.h"
#include "bpmn/value/text.h"

namespace sluice {
namespace {

/// The bytes that stand for themselves in a JSON string.
constexpr auto plain = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = ' '; byte < 0x80; ++byte) table[byte] = byte != '"' && byte != '\\';
    return table;
}();

void append_escape(std::string& out, unsigned char byte) {
    constexpr std::string_view hex = "0123456789ABCDEF";
    switch (byte) {
        case '"': out += "\\\""; break;
        case '\\': out += "\\\\"; break;
        case '\b': out += "\\b"; break;
        case '\f': out += "\\f"; break;
        case '\n': out += "\\n"; break;
        case '\r': out += "\\r"; break;
        case '\t': out += "\\t"; break;
        default: out += byte < ' ' ? std::string("\\u00") + hex[byte / 16] + hex[byte % 16] : "\uFFFD";
    }
}

void append_string(std::string& out, std::string_view text) {
    out += '"';
    std::size_t copied = 0;
    for (std::size_t position = 0; position < text.size();) {
        const auto byte = static_cast<unsigned char>(text[position]);
        if (plain[byte]) {
            ++position;
        } else if (std::size_t end = position; next_code_point(text, end) >= 0x80) {
            position = end;
        } else {
            out.append(text.substr(copied, position - copied));
            append_escape(out, byte);
            copied = ++position;
        }
    }
    out.append(text.substr(copied));
    out += '"';
}

}  // namespace

void JsonWriter::separate() {
    // No complete value ends in one of these three, so the last byte is all the state that is needed.
    if (!out_.empty() && out_.back() != ':' && out_.back() != '{' && out_.back() != '[') out_ += ',';
}

JsonWriter& JsonWriter::begin_object() {
    separate();
    out_ += '{';
    return *this;
}

JsonWriter& JsonWriter::end_object() {
    out_ += '}';
    return *this;
}

JsonWriter& JsonWriter::begin_array() {
    separate();
    out_ += '[';
    return *this;
}

JsonWriter& JsonWriter::end_array() {
    out_ += ']';
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    out_ += ':';
    return *this;
}

JsonWriter& JsonWriter::null() { return raw("null"); }

JsonWriter& JsonWriter::value(std::string_view text) {
    separate();
    append_string(out_, text);
    return *this;
}

JsonWriter& JsonWriter::value(bool flag) { return raw(flag ? "true" : "false"); }

JsonWriter& JsonWriter::value(std::int64_t number) {
    std::array<char, 20> digits{};
    return raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

JsonWriter& JsonWriter::value(double number) {
    const std::string text = format_double(number);
    return std::isfinite(number) ? raw(text) : value(text);
}

JsonWriter& JsonWriter::value(Time time) { return value(format_time(time)); }

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    out_ += json;
    return *this;
}

}  // namespace sluice
