#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

[[nodiscard]] bool is_utf8(std::string_view text);

/// The code point that starts at `position`, which must be inside the text and is moved past it.
/// Negative if the bytes there are not UTF-8.
std::int32_t next_code_point(std::string_view text, std::size_t& position);

/// Orders as Java does, by UTF-16 unit: the difference of the first units that differ, or else of the lengths.
[[nodiscard]] int compare_utf16(std::string_view left, std::string_view right);

/// The text in single quotes, made printable and short enough for an error message.
[[nodiscard]] std::string quote(std::string_view text);

/// The text with each byte that is not valid UTF-8, and each NUL, replaced by U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

/// The length that Java would report for this UTF-8 text.
[[nodiscard]] std::size_t utf16_length(std::string_view text);

/// The text if it has at most `limit` characters, or else its start and `...`, `limit` characters in all.
[[nodiscard]] std::string abbreviate(std::string_view text, std::size_t limit);

/// Without the spaces and ASCII control characters at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// The trimmed, non-empty parts between separators.
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);

/// Unicode-aware, and independent of the locale.
[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] std::string to_upper(std::string_view text);

}  // namespace sluice
