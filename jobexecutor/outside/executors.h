#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/outside.h"

namespace sluice::jobexecutor {

struct ExecutorSettings {
    /// `host` or `host:port`: where a computed URL or a redirect may lead.
    std::vector<std::string> allowed_hosts;
    /// The programs that `command` steps may run: a name, and the program with its fixed leading arguments.
    std::map<std::string, std::vector<std::string>> commands;
    /// Where a callback is posted.
    std::string callback_url;
    /// Holds a folder for each attempt of a `command` step.
    std::filesystem::path work_directory;
};

/// Reports that the program of a step that calls back has exited with a failure. Called from a background thread.
/// If it throws Fault::Unavailable, the report is repeated a second later.
using ReportFailure = std::function<void(const std::string& token, const std::string& message)>;

/// The real outside world: HTTP through libcurl, and child programs.
[[nodiscard]] std::unique_ptr<runtime::Outside> make_executors(ExecutorSettings settings, ReportFailure report_failure);

}  // namespace sluice::jobexecutor
