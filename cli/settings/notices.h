#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/settings.h"

/// The settings of notices and events. Each function throws Fault::Invalid.
namespace sluice::cli {

/// The one of that name, or all that begin like `approval.*` or `*`.
[[nodiscard]] std::vector<std::string> events_named(const std::string& pattern,
                                                    const std::vector<std::string_view>& known);

void add_notice_events(std::set<std::string, std::less<>>& events, const std::string& pattern);

void store_robot_url(Settings& settings, const std::string& text);

void read_notice_templates(runtime::NoticeSettings& settings, const std::filesystem::path& path);

/// Whether any channel is on. One that is must have somewhere to send to.
[[nodiscard]] bool sends_notices(const Settings& settings);

}  // namespace sluice::cli
