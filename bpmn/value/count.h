#pragma once

#include <charconv>
#include <string_view>

#include "bpmn/error.h"
#include "bpmn/value/text.h"

namespace sluice {

/// Reads a whole number from 0 to `most`. Throws Fault::Invalid, with the `name` of the field that held the text.
[[nodiscard]] inline int read_count(std::string_view text, std::string_view name, int most) {
    int count = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, count);
    if (read.ec != std::errc() || read.ptr != end || count < 0 || count > most) {
        fail(Fault::Invalid, "Expected a whole number from 0 to {} for '{}', found {}", most, name, quote(text));
    }
    return count;
}

}  // namespace sluice
