#pragma once

#include <filesystem>
#include <string>

/// The files that users name on the command line.
namespace sluice::cli {

/// Throws std::system_error, and Fault::TooLarge.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Judges by the name.
[[nodiscard]] bool is_template(const std::filesystem::path& path);

}  // namespace sluice::cli
