#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// All that the verbs print goes through here, so that users' text cannot steer a terminal.
namespace sluice::cli {

/// Spells control characters, other than line feeds and tabs, as `\u001b`. That keeps JSON valid, too.
[[nodiscard]] std::string harmless(std::string_view text);

/// The text on one harmless line of at most `limit` characters.
[[nodiscard]] std::string one_line(std::string_view text, std::size_t limit);

using Row = std::vector<std::string>;
/// Aligns the columns, also where they hold Chinese. The last line has no line feed.
[[nodiscard]] std::string table(const std::vector<Row>& rows);

/// To standard output, at once.
void show(std::string_view text);
void show_line(std::string_view text);
/// To standard error.
void complain(std::string_view message);

/// On a terminal, empties the screen; otherwise does nothing and returns false.
bool clear_screen();

}  // namespace sluice::cli
