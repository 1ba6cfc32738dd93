#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "bpmn/schedule/calendar.h"

namespace sluice::cli {

/// Reads a TOML file with a table for each calendar. Throws Fault::Invalid, with file and line.
[[nodiscard]] std::map<std::string, bpmn::Calendar> read_calendars(const std::filesystem::path& path);

}  // namespace sluice::cli
