#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runtime/commands/checks.h"
#include "runtime/delegates/bindings.h"

/// The bindings file.
namespace sluice::cli {

/// Throws Fault::Invalid, with file and line.
[[nodiscard]] runtime::Bindings read_bindings(const std::filesystem::path& path);

/// A file that binds each class and bean that the models need to the Java bridge, and says where each is used.
[[nodiscard]] std::string starting_bindings(const std::vector<runtime::Checked>& results);

}  // namespace sluice::cli
