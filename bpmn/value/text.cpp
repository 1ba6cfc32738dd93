#include "bpmn/value/text.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "bpmn/error.h"

namespace sluice {
namespace {

icu::StringPiece piece(std::string_view text) { return {text.data(), static_cast<std::int32_t>(text.size())}; }

using CaseMapping = void(const char*, std::uint32_t, icu::StringPiece, icu::ByteSink&, icu::Edits*, UErrorCode&);

std::string map_case(std::string_view text, CaseMapping* mapping) {
    std::string result;
    icu::StringByteSink<std::string> sink(&result);
    UErrorCode status = U_ZERO_ERROR;
    mapping("", 0, piece(text), sink, nullptr, status);
    if (U_FAILURE(status) != 0) fail(Fault::Invalid, "cannot change the case of a text: {}", u_errorName(status));
    return result;
}

}  // namespace

std::int32_t next_code_point(std::string_view text, std::size_t& position) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    UChar32 code_point = 0;
    U8_NEXT(bytes, position, text.size(), code_point);
    return code_point;
}

bool is_utf8(std::string_view text) {
    for (std::size_t position = 0; position < text.size();) {
        if (next_code_point(text, position) < 0) return false;
    }
    return true;
}

int compare_utf16(std::string_view left, std::string_view right) {
    const auto first = icu::UnicodeString::fromUTF8(piece(left));
    const auto second = icu::UnicodeString::fromUTF8(piece(right));
    for (std::int32_t i = 0; i < std::min(first.length(), second.length()); ++i) {
        if (first[i] != second[i]) return first[i] - second[i];
    }
    return first.length() - second.length();
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    return "'" + printable(abbreviate(text, longest)) + "'";
}

std::string printable(std::string_view text) {
    std::string result;
    std::size_t copied = 0;
    for (std::size_t position = 0; position < text.size();) {
        const std::size_t start = position;
        if (next_code_point(text, position) > 0) continue;
        result.append(text.substr(copied, start - copied)).append("\uFFFD");
        copied = position = start + 1;
    }
    result.append(text.substr(copied));
    return result;
}

std::size_t utf16_length(std::string_view text) {
    std::size_t length = 0;
    for (std::size_t position = 0; position < text.size();) length += next_code_point(text, position) > 0xFFFF ? 2 : 1;
    return length;
}

std::string abbreviate(std::string_view text, std::size_t limit) {
    const auto start = [text](std::size_t characters) {
        std::size_t end = 0;
        for (; characters > 0 && end < text.size(); --characters) next_code_point(text, end);
        return text.substr(0, end);
    };
    if (text.size() <= limit || start(limit).size() == text.size()) return std::string(text);
    const std::size_t dots = std::min<std::size_t>(limit, 3);
    return std::string(start(limit - dots)).append(dots, '.');
}

std::string_view trim(std::string_view text) {
    const auto blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (const auto part = trim(text.substr(start, end - start)); !part.empty()) parts.emplace_back(part);
        start = end + 1;
    }
    return parts;
}

std::string to_lower(std::string_view text) { return map_case(text, icu::CaseMap::utf8ToLower); }

std::string to_upper(std::string_view text) { return map_case(text, icu::CaseMap::utf8ToUpper); }

}  // namespace sluice
