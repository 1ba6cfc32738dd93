#include "cli/node.h"

#include "api/v1/api.h"
#include "api/v1/files.h"
#include "api/v1/local_steps.h"
#include "api/v1/messages.h"
#include "api/v1/monitoring/endpoints.h"
#include "api/v1/session.h"
#include "cli/settings/notices.h"
#include "compat/flowable/endpoints.h"
#include "compat/simulation/endpoints.h"
#include "files/preparation.h"
#include "jobexecutor/outside/executors.h"
#include "runtime/commands/run_summary.h"
#include "runtime/commands/steps.h"
#include "runtime/commands/users.h"
#include "runtime/delegates/bindings.h"
#include "runtime/outside.h"

namespace sluice::cli {
namespace {

std::string address_of(std::string host, int port) {
    if (host == "0.0.0.0") host = "127.0.0.1";
    if (host == "::") host = "::1";
    return host.find(':') == std::string::npos ? fmt::format("http://{}:{}", host, port)
                                               : fmt::format("http://[{}]:{}", host, port);
}

std::string origin_of(const std::string& url) { return url.substr(0, url.find('/', url.find("://") + 3)); }

files::FileSettings files_of(const Settings& settings) {
    files::FileSettings files = settings.files;
    files.root =
        std::filesystem::absolute(files.root.empty() ? settings.data / "files" : files.root).lexically_normal();
    return files;
}

}  // namespace

Node::Node(const Settings& settings, const runtime::Clock& clock)
    : server_(settings.host, settings.port,
              {.body_bytes = settings.max_request_megabytes << 20U, .is_upload = api::is_upload}),
      address_(address_of(settings.host, server_.port())),
      public_url_(settings.public_url.empty() ? address_ : settings.public_url),
      callback_url_(public_url_ + settings.dialect.path_of(settings.process_path, "asyncCallback")),
      files_(files_of(settings)),
      outside_(make_outside(settings)) {
    std::unique_lock starting(engine_mutex_);
    runtime::Engine& engine = engine_.emplace(settings.database, clock, ids_, *outside_);
    engine.history_level = settings.history_level;
    engine.approvals = std::make_shared<const runtime::ApprovalSettings>(settings.approvals);
    engine.handlers = std::make_shared<const runtime::HandlerSettings>(settings.handlers);
    set_up_java(settings);
    engine.add_observer(tenant_fence_);
    set_up_webhooks(settings);
    if (sends_notices(settings)) engine.add_observer(notices_.emplace(engine.approvals->notices));
    api::Surface own_api = api::v1_surface();
    api::add_messages(own_api.router, post_office_.emplace(engine));
    api::add_files(own_api.router, files_);
    api::add_local_steps(own_api.router, files_, callback_url_);
    api::add_monitoring(own_api.router, census_.emplace(engine));
    backlog_recorder_.emplace(engine);
    task_directories_.emplace(engine, files_);
    starting.unlock();
    set_up_admin(settings);
    if (bridge_) bridge_->open();
    if (bridge_process_) bridge_process_->await(*engine.bridge);

    api::SignIn& sign_in = sign_in_.emplace(engine, settings.company);
    api::Sessions& sessions = sessions_.emplace(engine, sign_in);
    api::add_session(own_api.router, sessions, public_url_.starts_with("https:"));

    std::vector<std::string> origins = settings.allowed_origins;
    origins.push_back(origin_of(public_url_));
    api::FrontDoor& door =
        front_door_.emplace(engine,
                            std::vector{flowable::process_api(), flowable::worker_api(), std::move(own_api),
                                        simulation::process_endpoints(settings.process_path, files_)},
                            std::move(origins), sign_in, sessions);
    if (settings.job_executor) executor_.emplace(engine, std::chrono::seconds(settings.job_lease_seconds));
    server_.start(simulation::translating(settings.dialect, settings.process_path,
                                          [&door](api::Request& request) { return door.answer(request); }));
}

Node::~Node() {
    // The server stays up for the running jobs, whose callees may call back.
    executor_.reset();
    backlog_recorder_.reset();
    if (post_office_) post_office_->close();
    if (task_directories_) task_directories_->close();
    server_.stop();
    if (bridge_) bridge_->close();
    const std::lock_guard lock(engine_mutex_);
    engine_.reset();
}

void Node::set_up_admin(const Settings& settings) {
    const runtime::Id admin(runtime::first_user);
    const runtime::AccountPtr account = engine_->catalogue()->account(admin);
    const runtime::Text stored = account ? account->password_hash : std::nullopt;
    if (!stored && !settings.admin_password) generated_password_ = runtime::new_secret();
    const std::optional<std::string>& password =
        settings.admin_password ? settings.admin_password : generated_password_;
    if (password && !(stored && runtime::password_matches(*stored, *password)))
        runtime::set_password(*engine_, admin, *password);
}

void Node::set_up_java(const Settings& settings) {
    engine_->bindings = settings.bindings;
    if (settings.bindings) engine_->models().aliases = settings.bindings->aliases;
    const jobexecutor::BridgeSettings& wanted = settings.bridge;
    if (wanted.as_child && !wanted.host.empty())
        fail(Fault::Invalid, "Set java_bridge or java_bridge_address, not both");
    if (wanted.as_child) {
        const std::filesystem::path log = std::filesystem::absolute(settings.data) / "java-bridge.log";
        bridge_.emplace(bridge_process_.emplace(wanted, log).settings(), *engine_);
    } else if (!wanted.host.empty()) {
        if (wanted.secret.empty()) fail(Fault::Invalid, "java_bridge_address needs the setting java_bridge_secret");
        bridge_.emplace(wanted, *engine_);
    }
}

void Node::set_up_webhooks(const Settings& settings) {
    if (settings.webhooks.empty()) return;
    if (settings.webhook_secret.empty()) fail(Fault::Invalid, "A webhook needs the setting webhook_secret");
    std::vector<std::string> names;
    names.reserve(settings.webhooks.size());
    for (const auto& [name, url] : settings.webhooks) names.push_back(name);
    engine_->add_observer(webhooks_.emplace(std::move(names), settings.webhook_events));
}

std::unique_ptr<runtime::Outside> Node::make_outside(const Settings& settings) {
    // No run's directory has a name that starts with a dot.
    constexpr const char* jobs = ".slurm";
    const std::filesystem::path cluster_root = files_.cluster_root.empty() ? files_.root.string() : files_.cluster_root;
    return jobexecutor::make_executors(
        {.allowed_hosts = settings.allowed_hosts,
         .commands = settings.commands,
         .callback_url = callback_url_,
         .work_directory = std::filesystem::absolute(settings.data) / "work",
         .retention = std::chrono::days(settings.work_retention_days),
         .shell_timeout = std::chrono::seconds(settings.shell_timeout_seconds),
         .mail = settings.mail,
         .webhooks = settings.webhooks,
         .webhook_secret = settings.webhook_secret,
         .prepare = [this](runtime::Work& work) { files::prepare_attempt(*engine_, files_, work); },
         .max_commands = settings.max_commands,
         .slurm = settings.slurm,
         .job_directory = files_.root / jobs,
         .cluster_job_directory = cluster_root / jobs},
        {.call_back = std::bind_front(&Node::call_back, this), .summarise = [this](const std::string& instance_id) {
             return runtime::summarise_run(*engine_, instance_id);
         }});
}

void Node::call_back(const runtime::Callback& callback) {
    const std::lock_guard lock(engine_mutex_);
    if (!engine_) fail(Fault::Unavailable, "The engine is not running");
    runtime::call_back(*engine_, callback);
}

}  // namespace sluice::cli
