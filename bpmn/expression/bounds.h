#pragma once

#include <cstddef>

#include "bpmn/error.h"

namespace sluice::bpmn {

/// How deep brackets, arguments and prefix operators may nest. Chains such as `a + b + c` may have any length.
inline constexpr int max_expression_depth = 100;

/// The bytes of one text that an expression builds, and of all that its methods return in one evaluation.
inline constexpr std::size_t max_built_text = std::size_t{32} << 20;
inline constexpr std::size_t max_built_in_all = 8 * max_built_text;

inline constexpr std::size_t max_split_parts = 1'000'000;

inline void check_text_size(std::size_t bytes) {
    if (bytes > max_built_text) fail(Fault::Execution, "a text would be longer than {} MiB", max_built_text >> 20);
}

/// Appends within `max_built_text`.
inline void append_text(std::string& text, std::string_view more) {
    check_text_size(text.size() + more.size());
    text += more;
}

}  // namespace sluice::bpmn
