#pragma once

#include <string>
#include <string_view>

/// Encrypts what the database keeps for a client, with a key that only the client's requests can provide.
namespace sluice::runtime {

/// The key that a secret of any length stands for.
[[nodiscard]] std::string seal_for(std::string_view secret);

[[nodiscard]] std::string sealed(std::string_view content, const std::string& seal);
/// Throws Fault::Execution if the box is damaged or has another seal.
[[nodiscard]] std::string opened(std::string_view box, const std::string& seal);

}  // namespace sluice::runtime
