#include "api/http/message.h"

#include <fmt/core.h>
#include <strings.h>

#include <charconv>

#include "api/http/scan.h"

namespace sluice::api {
namespace {

/// A `%` that starts no escape stays as it is.
std::string decode(std::string_view text, char plus) {
    std::string decoded;
    decoded.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        if (text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            decoded += static_cast<char>(byte);
            at += 2;
        } else {
            decoded += text[at] == '+' ? plus : text[at];
        }
    }
    return decoded;
}

bool may_stand_in_path(char c) {
    constexpr std::string_view marks = "/:-._~!$&'()*+,=@";
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           marks.find(c) != std::string_view::npos;
}

}  // namespace

std::string_view Request::header(std::string_view name) const {
    for (const auto& [key, value] : headers) {
        if (same_word(key, name)) return value;
    }
    return {};
}

std::optional<std::string_view> Request::parameter(std::string_view name) const {
    for (const auto& [key, value] : parameters) {
        if (key == name) return value;
    }
    return std::nullopt;
}

bool same_word(std::string_view left, std::string_view right) {
    return left.size() == right.size() && (left.empty() || ::strncasecmp(left.data(), right.data(), left.size()) == 0);
}

void append_fields(std::string_view encoded, Pairs& fields) {
    while (!encoded.empty()) {
        std::string_view field = take_until(encoded, '&');
        if (field.empty()) continue;
        const std::string_view name = take_until(field, '=');
        fields.emplace_back(decode(name, ' '), decode(field, ' '));
    }
}

std::string decode_segment(std::string_view segment) { return decode(segment, '+'); }

std::string encode_path(std::string_view text) {
    std::string encoded;
    encoded.reserve(text.size());
    for (const char c : text) {
        if (may_stand_in_path(c)) {
            encoded += c;
        } else {
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return encoded;
}

}  // namespace sluice::api
