#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>

namespace sluice::cli {

/// Reads UTF-8, or the encoding that a byte order mark names. Throws Fault::Invalid, with file and line.
[[nodiscard]] toml::table parse_toml(const std::filesystem::path& path);

/// For messages: `sluice.toml:3: listen`.
[[nodiscard]] std::string place_of(const std::filesystem::path& path, const toml::key& key);

}  // namespace sluice::cli
