#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

[[nodiscard]] bool is_utf8(std::string_view text);

/// The text with each byte that is not valid UTF-8, and each NUL, replaced by U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

/// The length that Java would report for this UTF-8 text.
[[nodiscard]] std::size_t utf16_length(std::string_view text);

/// The text if it has at most `limit` characters, or else its start and `...`, `limit` characters in all.
[[nodiscard]] std::string abbreviate(std::string_view text, std::size_t limit);

[[nodiscard]] std::string_view trim(std::string_view text);

/// The trimmed, non-empty parts between separators.
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);

/// Unicode-aware, and independent of the locale.
[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] std::string to_upper(std::string_view text);

}  // namespace sluice
