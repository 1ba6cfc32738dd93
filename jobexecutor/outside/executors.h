#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "jobexecutor/outside/mail_settings.h"
#include "jobexecutor/outside/slurm/slurm_settings.h"
#include "runtime/outside.h"

namespace sluice::runtime {
struct Callback;
}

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
    /// How many programs of `command` and `report` steps run at once.
    int max_commands = 32;
    SlurmSettings slurm;
    /// Holds a folder for each attempt of a `slurm` step: here, and as compute nodes see it.
    std::filesystem::path job_directory, cluster_job_directory;
};

/// What executors need of the engine. Both are called from background threads too, and may throw Fault::Unavailable.
struct EngineLink {
    /// Tells of a program or job as its own callback would. After Fault::Unavailable it is repeated.
    std::function<void(const runtime::Callback&)> call_back;
    /// See runtime::summarise_run.
    std::function<std::string(const std::string& instance_id)> summarise;
};

/// The real outside world: HTTP and mail through libcurl, child programs and Slurm.
[[nodiscard]] std::unique_ptr<runtime::Outside> make_executors(ExecutorSettings settings, EngineLink engine);

}  // namespace sluice::jobexecutor
