// The methods of java.lang.String that measure, cut, compare and convert. Positions count UTF-16 units.

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bpmn/expression/bounds.h"
#include "bpmn/expression/coerce.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

icu::UnicodeString utf16(const std::string& text) { return icu::UnicodeString::fromUTF8(text); }

std::string utf8(const icu::UnicodeString& units) {
    std::string text;
    units.toUTF8String(text);
    return text;
}

Value checked(std::string text) {
    check_text_size(text.size());
    return Value::string(std::move(text));
}

void check_range(const icu::UnicodeString& units, std::int64_t begin, std::int64_t end) {
    if (begin >= 0 && begin <= end && end <= units.length()) return;
    fail(Fault::Execution, "the range from {} to {} is not inside a string of length {}", begin, end, units.length());
}

Value substring(const Call& call) {
    const auto units = utf16(call.self());
    const std::int32_t begin = call.integer(0);
    const std::int32_t end = call.integer(1, units.length());
    check_range(units, begin, end);
    return Value::string(utf8(units.tempSubStringBetween(begin, end)));
}

Value char_at(const Call& call) {
    const auto units = utf16(call.self());
    const std::int32_t index = call.integer(0);
    check_range(units, index, std::int64_t{index} + 1);
    return Value::string(utf8(units.tempSubString(index, 1)));
}

Value repeat(const Call& call) {
    const std::int32_t count = call.integer(0);
    if (count < 0) fail(Fault::Execution, "cannot repeat a string {} times", count);
    const std::size_t size = call.self().size() * static_cast<std::size_t>(count);
    check_text_size(size);
    std::string text;
    text.reserve(size);
    while (text.size() < size) text += call.self();
    return Value::string(std::move(text));
}

Value hash_code(const Call& call) {
    const auto units = utf16(call.self());
    std::uint32_t hash = 0;
    for (std::int32_t i = 0; i < units.length(); ++i) hash = hash * 31 + units[i];
    return Value::integer(static_cast<std::int32_t>(hash));
}

/// Java ignores case one character at a time, so `ß` differs from `SS`.
int compare_ignoring_case(const std::string& left, const std::string& right) {
    const auto folded = [](const std::string& text) {
        icu::UnicodeString units;
        for (std::size_t position = 0; position < text.size();) {
            units.append(u_tolower(u_toupper(next_code_point(text, position))));
        }
        return utf8(units);
    };
    return compare_utf16(folded(left), folded(right));
}

Value equals_ignore_case(const Call& call) {
    return Value::boolean(!call.arguments[0].is_null() && compare_ignoring_case(call.self(), call.text(0)) == 0);
}

std::string_view strip_leading(std::string_view text) {
    while (!text.empty()) {
        std::size_t length = 0;
        if (u_isWhitespace(next_code_point(text, length)) == 0) break;
        text.remove_prefix(length);
    }
    return text;
}

std::string_view strip_trailing(std::string_view text) {
    std::size_t end = 0;
    for (std::size_t position = 0; position < text.size();) {
        if (u_isWhitespace(next_code_point(text, position)) == 0) end = position;
    }
    return text.substr(0, end);
}

Value copy_of(std::string_view text) { return Value::string(std::string(text)); }

/// Static in Java, so the receiver does not count.
Value join(const Call& call) {
    std::string joined;
    std::string_view separator;
    for (const std::string& part : to_texts(call.arguments[1])) {
        append_text(joined, std::exchange(separator, call.sequence(0)));
        append_text(joined, part);
    }
    return Value::string(std::move(joined));
}

constexpr auto methods = std::to_array<Method>({
    {"length", 0, 0, [](const Call& c) { return Value::integer(static_cast<std::int32_t>(utf16_length(c.self()))); }},
    {"isEmpty", 0, 0, [](const Call& c) { return Value::boolean(c.self().empty()); }},
    {"isBlank", 0, 0, [](const Call& c) { return Value::boolean(strip_leading(c.self()).empty()); }},
    {"hashCode", 0, 0, hash_code},
    {"substring", 1, 2, substring},
    {"subSequence", 2, 2, substring},
    {"charAt", 1, 1, char_at},
    {"concat", 1, 1, [](const Call& c) { return checked(c.self() + c.text(0)); }},
    {"join", 2, 2, join},
    {"repeat", 1, 1, repeat},
    {"toLowerCase", 0, 0, [](const Call& c) { return checked(to_lower(c.self())); }},
    {"toUpperCase", 0, 0, [](const Call& c) { return checked(to_upper(c.self())); }},
    {"trim", 0, 0, [](const Call& c) { return copy_of(trim(c.self())); }},
    {"strip", 0, 0, [](const Call& c) { return copy_of(strip_trailing(strip_leading(c.self()))); }},
    {"stripLeading", 0, 0, [](const Call& c) { return copy_of(strip_leading(c.self())); }},
    {"stripTrailing", 0, 0, [](const Call& c) { return copy_of(strip_trailing(c.self())); }},
    {"contentEquals", 1, 1, [](const Call& c) { return Value::boolean(c.self() == c.sequence(0)); }},
    {"equalsIgnoreCase", 1, 1, equals_ignore_case},
    {"compareTo", 1, 1, [](const Call& c) { return Value::integer(compare_utf16(c.self(), c.sequence(0))); }},
    {"compareToIgnoreCase", 1, 1,
     [](const Call& c) { return Value::integer(compare_ignoring_case(c.self(), c.text(0))); }},
});

}  // namespace

std::span<const Method> string_methods() { return methods; }

}  // namespace sluice::bpmn
