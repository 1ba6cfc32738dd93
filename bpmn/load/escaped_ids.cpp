#include "bpmn/load/escaped_ids.h"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <optional>

#include "bpmn/load/parts.h"
#include "bpmn/value/text.h"

namespace sluice::bpmn {
namespace {

constexpr std::size_t escape_length = 5;

/// The byte of the escape with which the text begins, if it does with one.
std::optional<char> escaped_byte(std::string_view text) {
    unsigned char byte = 0;
    const bool is_escape = text.size() >= escape_length && text.starts_with("_x") && text[4] == '_' &&
                           std::from_chars(&text[2], &text[4], byte, 16).ptr == &text[4];
    return is_escape ? std::optional(static_cast<char>(byte)) : std::nullopt;
}

std::string unescape(std::string_view written) {
    std::string id;
    while (!written.empty()) {
        const std::optional<char> byte = escaped_byte(written);
        id += byte.value_or(written.front());
        written.remove_prefix(byte ? escape_length : 1);
    }
    return printable(id);
}

void unescape_below(Element& element) {
    for (Attribute& attribute : element.attributes) {
        if (is_one_of(attribute.name, {"id", "sourceRef", "targetRef", "attachedToRef", "default", "bpmnElement"})) {
            attribute.value = unescape(attribute.value);
        }
    }
    for (Element& child : element.children) unescape_below(child);
}

}  // namespace

std::string escape_id(std::string_view id) {
    std::string written;
    for (std::size_t at = 0; at < id.size(); ++at) {
        const auto byte = static_cast<unsigned char>(id[at]);
        const bool may_follow = std::isdigit(byte) != 0 || byte == '-' || byte == '.';
        // The underscore that would close a false escape may be the first of a true one.
        const bool plain_underscore = byte == '_' && !escaped_byte(std::string(id.substr(at, 4)) + '_');
        const bool plain = (byte < 0x80 && std::isalpha(byte) != 0) || plain_underscore || (at > 0 && may_follow);
        written += plain ? std::string(1, id[at]) : fmt::format("_x{:02X}_", byte);
    }
    return written;
}

void unescape_ids(Element& root) {
    if (root.find(Space::Sluice, "escapedIds") == "true") unescape_below(root);
}

}  // namespace sluice::bpmn
