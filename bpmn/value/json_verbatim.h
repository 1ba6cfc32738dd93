#pragma once

#include <string_view>

#include "bpmn/value/json.h"

namespace sluice {

/// As `parse_json`, but `to_text` gives each number with a fraction or an exponent back as it was written.
/// `is_number()` is false for those.
[[nodiscard]] Json parse_json_verbatim(std::string_view text);

}  // namespace sluice
