#pragma once

#include <filesystem>
#include <map>
#include <string_view>

#include "cli/settings/catalogue.h"

namespace sluice::cli {

struct SettingsFile {
    /// By the setting's name.
    std::map<std::string_view, Given> given;
    decltype(Settings::commands) commands;
    decltype(runtime::HandlerSettings::mapped) handlers;
};

/// Reads a TOML file, and resolves its relative paths against its own folder. Throws Fault::Invalid, with file and
/// line, for bad syntax, an unknown key or a value of the wrong type.
[[nodiscard]] SettingsFile read_settings_file(const std::filesystem::path& path);

}  // namespace sluice::cli
