#include "cli/client/terminal.h"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "bpmn/value/text.h"

namespace sluice::cli {
namespace {

/// In the columns of a terminal.
std::size_t width_of(std::string_view text) {
    std::size_t width = 0;
    for (std::size_t position = 0; position < text.size();) {
        const int kind = u_getIntPropertyValue(next_code_point(text, position), UCHAR_EAST_ASIAN_WIDTH);
        width += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
    }
    return width;
}

}  // namespace

std::string harmless(std::string_view text) {
    const std::string valid = printable(text);
    std::string shown;
    for (std::size_t position = 0; position < valid.size();) {
        const std::size_t start = position;
        const std::int32_t letter = next_code_point(valid, position);
        const bool steers = u_charType(letter) == U_CONTROL_CHAR || u_hasBinaryProperty(letter, UCHAR_BIDI_CONTROL);
        if (steers && letter != '\n' && letter != '\t') {
            shown += fmt::format("\\u{:04x}", letter);
        } else {
            shown.append(valid, start, position - start);
        }
    }
    return shown;
}

std::string one_line(std::string_view text, std::size_t limit) {
    std::string line(trim(text));
    std::replace_if(
        line.begin(), line.end(), [](char letter) { return letter == '\n' || letter == '\r' || letter == '\t'; }, ' ');
    return abbreviate(harmless(line), limit);
}

std::string table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t at = 0; at < widths.size(); ++at) widths[at] = std::max(widths[at], width_of(row[at]));
    }
    std::string text;
    for (const Row& row : rows) {
        if (!text.empty()) text += '\n';
        for (std::size_t at = 0; at < widths.size(); ++at) {
            if (widths[at] > 0) text += row[at] + std::string(widths[at] - width_of(row[at]) + 2, ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
    }
    return text;
}

void show(std::string_view text) {
    fmt::print("{}", harmless(text));
    std::fflush(stdout);
}

void show_line(std::string_view text) { show(fmt::format("{}\n", text)); }

void complain(std::string_view message) { fmt::print(stderr, "sluice: {}\n", harmless(message)); }

bool clear_screen() {
    if (isatty(STDOUT_FILENO) == 0) return false;
    fmt::print("\x1b[H\x1b[2J");
    return true;
}

}  // namespace sluice::cli
