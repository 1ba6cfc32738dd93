#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sluice {

/// With the standard alphabet and padding.
[[nodiscard]] std::string to_base64(std::string_view bytes);

/// Passes over spaces. Empty if the text is not base64.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace sluice
