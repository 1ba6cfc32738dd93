#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "jobexecutor/outside/mail_settings.h"
#include "runtime/outside.h"

namespace sluice::jobexecutor {

struct ExecutorSettings {
    /// `host` or `host:port`: where a computed URL or a redirect may lead.
    std::vector<std::string> allowed_hosts;
    /// The programs that `command` steps and `shell` tasks may run: a name, and the program with its fixed leading
    /// arguments.
    std::map<std::string, std::vector<std::string>> commands;
    /// Where a callback is posted.
    std::string callback_url;
    /// Holds a folder for each attempt of a `command` step.
    std::filesystem::path work_directory;
    /// How long such a folder is kept after its program has ended.
    Duration retention = std::chrono::days(30);
    Duration shell_timeout = std::chrono::minutes(5);
    MailSettings mail;
    /// A name and a URL each.
    std::map<std::string, std::string> webhooks;
    std::string webhook_secret;
    /// Called just before work is handed to its executor, to fill in its directories.
    std::function<void(runtime::Work&)> prepare = [](runtime::Work& /*work*/) {};
};

/// Reports that the program of a step that calls back has exited with a failure. Called from a background thread.
/// If it throws Fault::Unavailable, the report is repeated a second later.
using ReportFailure = std::function<void(const std::string& token, const std::string& message)>;

/// The real outside world: HTTP and mail through libcurl, and child programs.
[[nodiscard]] std::unique_ptr<runtime::Outside> make_executors(ExecutorSettings settings, ReportFailure report_failure);

}  // namespace sluice::jobexecutor
