#pragma once

#include <memory>
#include <optional>
#include <string>

#include "api/front_door.h"
#include "api/http/server.h"
#include "cli/settings.h"
#include "files/task_directories.h"
#include "jobexecutor/job_executor.h"
#include "jobexecutor/outside/java/bridge_client.h"
#include "jobexecutor/outside/java/bridge_process.h"
#include "runtime/commands/steps.h"
#include "runtime/commands/tenants.h"
#include "runtime/messages/post_office.h"
#include "runtime/monitoring/backlog_recorder.h"
#include "runtime/monitoring/census.h"
#include "runtime/notices/notices.h"
#include "runtime/webhooks/webhooks.h"

namespace sluice::cli {

/// One running Sluice on a given database: the engine, its job executor and its HTTP server, wired together.
class Node {
public:
    /// Serves by the time it returns. `settings.database` must be set.
    Node(const Settings& settings, const runtime::Clock& clock);
    /// Lets running jobs and requests finish.
    ~Node();
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    /// Where it listens, such as `http://127.0.0.1:8080`.
    [[nodiscard]] const std::string& address() const { return address_; }
    /// Set only on the start that made `admin` with no password given.
    [[nodiscard]] const std::optional<std::string>& generated_password() const { return generated_password_; }
    [[nodiscard]] runtime::Outside& outside() { return *outside_; }

private:
    void set_up_admin(const Settings& settings);
    void set_up_java(const Settings& settings);
    void set_up_webhooks(const Settings& settings);
    [[nodiscard]] std::unique_ptr<runtime::Outside> make_outside(const Settings& settings);
    void call_back(const runtime::Callback& callback);

    api::Server server_;
    std::string address_;
    std::string public_url_;
    std::string callback_url_;
    files::FileSettings files_;
    runtime::IdSource ids_;
    runtime::TenantFence tenant_fence_;
    /// Guards `engine_` against the threads that watch programs and Slurm jobs, which outlive it.
    std::mutex engine_mutex_;
    std::optional<runtime::Engine> engine_;
    /// After `engine_`, which its threads look at from the moment that it is made.
    std::unique_ptr<runtime::Outside> outside_;
    std::optional<jobexecutor::BridgeProcess> bridge_process_;
    std::optional<jobexecutor::BridgeClient> bridge_;
    std::optional<runtime::Webhooks> webhooks_;
    std::optional<runtime::Notices> notices_;
    std::optional<runtime::PostOffice> post_office_;
    std::optional<runtime::Census> census_;
    std::optional<runtime::BacklogRecorder> backlog_recorder_;
    std::optional<files::TaskDirectories> task_directories_;
    std::optional<api::SignIn> sign_in_;
    std::optional<api::Sessions> sessions_;
    std::optional<api::FrontDoor> front_door_;
    std::optional<jobexecutor::JobExecutor> executor_;
    std::optional<std::string> generated_password_;
};

}  // namespace sluice::cli
