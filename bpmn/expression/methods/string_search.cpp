// The methods of java.lang.String that look for a plain text. Positions count UTF-16 units.

#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "bpmn/expression/bounds.h"
#include "bpmn/expression/methods/table.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Takes linear time, which std::string::find does not on repetitive texts.
std::size_t search_bytes(std::string_view text, std::string_view wanted, std::size_t from = 0) {
    const void* found = memmem(text.data() + from, text.size() - from, wanted.data(), wanted.size());
    return found == nullptr ? nowhere : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

/// The byte at which UTF-16 unit `index` starts, kept inside the text.
std::size_t byte_at(std::string_view text, std::int32_t index) {
    std::size_t position = 0;
    while (index > 0 && position < text.size()) index -= next_code_point(text, position) > 0xFFFF ? 2 : 1;
    return position;
}

Value index_at(std::string_view text, std::size_t byte) {
    return Value::integer(byte == nowhere ? -1 : static_cast<std::int32_t>(utf16_length(text.substr(0, byte))));
}

/// What `indexOf` looks for: a text, or the character that has a given number.
std::string sought(const Call& call) {
    if (!call.arguments[0].is_number()) return call.text(0);
    const icu::UnicodeString character(static_cast<UChar32>(call.integer(0)));
    if (character.length() == 0) fail(Fault::Execution, "no character has the number {}", call.integer(0));
    std::string text;
    return character.toUTF8String(text);
}

Value index_of(const Call& call) {
    return index_at(call.self(), search_bytes(call.self(), sought(call), byte_at(call.self(), call.integer(1))));
}

Value last_index_of(const Call& call) {
    const std::int32_t latest = call.integer(1, std::numeric_limits<std::int32_t>::max());
    std::string wanted = sought(call);
    std::size_t start = byte_at(call.self(), latest);
    // A position in the middle of a surrogate pair was rounded up to the next character.
    if (start > 0 && index_at(call.self(), start).number() > latest) start -= U8_MAX_LENGTH;
    std::string head = call.self().substr(0, start + wanted.size());
    std::reverse(wanted.begin(), wanted.end());
    std::reverse(head.begin(), head.end());
    const std::size_t from_end = latest < 0 ? nowhere : search_bytes(head, wanted);
    return index_at(call.self(), from_end == nowhere ? nowhere : head.size() - from_end - wanted.size());
}

Value starts_with(const Call& call) {
    const std::string prefix = call.text(0);
    const std::string_view text = call.self();
    const std::int32_t offset = call.integer(1);
    const std::size_t start = byte_at(text, offset);
    return Value::boolean(index_at(text, start).number() == offset && text.substr(start).starts_with(prefix));
}

Value replace(const Call& call) {
    const std::string_view text = call.self();
    const std::string& wanted = call.sequence(0);
    const std::string& replacement = call.sequence(1);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t found = search_bytes(text, wanted); found != nowhere;) {
        append_text(result, text.substr(copied, found - copied));
        append_text(result, replacement);
        std::size_t next = copied = found + wanted.size();
        if (next == text.size()) break;
        // An empty text is found before every character.
        if (wanted.empty()) next_code_point(text, next);
        found = search_bytes(text, wanted, next);
    }
    append_text(result, text.substr(copied));
    return Value::string(std::move(result));
}

constexpr auto methods = std::to_array<Method>({
    {"contains", 1, 1,
     [](const Call& call) { return Value::boolean(search_bytes(call.self(), call.sequence(0)) != nowhere); }},
    {"startsWith", 1, 2, starts_with},
    {"endsWith", 1, 1, [](const Call& call) { return Value::boolean(call.self().ends_with(call.text(0))); }},
    {"indexOf", 1, 2, index_of},
    {"lastIndexOf", 1, 2, last_index_of},
    {"replace", 2, 2, replace},
});

}  // namespace

std::span<const Method> string_search_methods() { return methods; }

}  // namespace sluice::bpmn
