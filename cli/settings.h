#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/accounts/settings.h"
#include "bpmn/model/history_level.h"
#include "compat/simulation/dialect.h"
#include "files/settings.h"
#include "jobexecutor/outside/java/bridge_settings.h"
#include "jobexecutor/outside/mail_settings.h"
#include "jobexecutor/outside/slurm/slurm_settings.h"
#include "runtime/approvals/settings.h"
#include "runtime/runs/handlers.h"

namespace sluice::runtime {
struct Bindings;
}

namespace sluice::cli {

/// All that an operator can set. A flag beats the environment, which beats the file.
struct Settings {
    std::string host = "127.0.0.1";
    int port = 8080;
    std::filesystem::path data = "sluice-data";
    /// A PostgreSQL URL; empty for the private cluster under `data`.
    std::string database;
    /// Where others reach this server, with no trailing slash; empty for the listen address.
    std::string public_url;
    std::optional<std::string> admin_password;
    api::CompanySettings company;
    bool job_executor = true;
    bpmn::HistoryLevel history_level = bpmn::HistoryLevel::Audit;
    std::vector<std::string> allowed_hosts;
    /// Origins, besides Sluice's own, whose pages may change state.
    std::vector<std::string> allowed_origins;
    /// The programs that `command` steps may run: a name, and the program with its fixed leading arguments.
    std::map<std::string, std::vector<std::string>> commands;
    int shell_timeout_seconds = 300;
    int work_retention_days = 30;
    /// An empty root stands for `files` under `data`.
    files::FileSettings files;
    int max_commands = 32;
    jobexecutor::SlurmSettings slurm;
    jobexecutor::MailSettings mail;
    /// A name and a URL each.
    std::map<std::string, std::string> webhooks;
    std::string webhook_secret;
    /// The types of event that they are sent; empty for all.
    std::vector<std::string> webhook_events;
    runtime::ApprovalSettings approvals;
    /// Where the simulation endpoints are served.
    std::string process_path = "/process";
    simulation::Dialect dialect;
    runtime::HandlerSettings handlers;
    /// Null without a bindings file.
    std::shared_ptr<const runtime::Bindings> bindings;
    jobexecutor::BridgeSettings bridge;
    /// `debug`, `info`, `warn` or `error`.
    std::string log_level = "info";
    /// Seconds after which another node may take over the jobs of a node that has died.
    int job_lease_seconds = 15;
    std::size_t max_request_megabytes = 64;
};

struct Invocation {
    enum class Action { Serve, Demo, Check, Import, Client };
    Action action = Action::Serve;
    Settings settings;
    /// `demo --exit`.
    bool exit_after_demo = false;
    /// What `check` reads, and its `--json`.
    std::vector<std::string> paths;
    bool json = false;
    /// Its `--from` and `--source-schema`, and the file that its `--write-bindings` makes.
    std::string source, source_schema, bindings_to_write;
    /// One of `all_verbs`, and its arguments, or those of `import`, by name.
    std::string verb;
    std::map<std::string, std::vector<std::string>, std::less<>> arguments;
};

/// Thrown once help, the version or a usage error has been printed.
struct Exit {
    int status;
};

/// Reads the command line, the `SLUICE_*` environment and the TOML file. Throws Exit, or Fault::Invalid naming the
/// setting and where it came from.
[[nodiscard]] Invocation read_invocation(int argc, const char* const* argv);

}  // namespace sluice::cli
