#pragma once

#include <string>
#include <string_view>

namespace sluice::runtime {

/// The 32 bytes of the code.
[[nodiscard]] std::string hmac_sha256(std::string_view key, std::string_view text);

}  // namespace sluice::runtime
