#include "jobexecutor/outside/executors.h"

#include "bpmn/error.h"
#include "jobexecutor/outside/http_client.h"
#include "jobexecutor/outside/http_executor.h"
#include "jobexecutor/outside/mailer.h"
#include "jobexecutor/outside/programs/command_executor.h"
#include "jobexecutor/outside/programs/shell_executor.h"
#include "jobexecutor/outside/report/report_executor.h"
#include "jobexecutor/outside/slurm/slurm_executor.h"
#include "jobexecutor/outside/webhook_sender.h"

namespace sluice::jobexecutor {
namespace {

class Executors final : public runtime::Outside {
public:
    Executors(ExecutorSettings settings, EngineLink engine)
        : settings_(std::move(settings)), engine_(std::move(engine)) {}

    runtime::HttpResponse http(const runtime::HttpRequest& request) override { return client_.call(request); }
    void mail(const runtime::Mail& mail, const std::string& key) override { send_mail(settings_.mail, mail, key); }
    runtime::ShellResult shell(const runtime::ShellCall& call) override { return shell_.run(call); }
    void announce(const runtime::Announcement& event) override { send_to_webhook(client_, settings_, event); }

    runtime::Submission submit(const runtime::Work& ordered) override {
        runtime::Work work = ordered;
        settings_.prepare(work);
        if (Executor* executor = named(work.executor)) return executor->execute(work);
        // A local application fetches its work itself.
        if (work.executor == "localApp") return {};
        fail(Fault::Execution,
             "Expected the executor of '{}' to be http, command, slurm, report or localApp, found '{}'", work.node_id,
             work.executor);
    }

    void cancel(const runtime::Work& work) override {
        if (Executor* executor = named(work.executor)) executor->cancel(work);
    }

    [[nodiscard]] std::string log_of(const std::string& name, const std::string& token) const override {
        const Executor* executor = named(name);
        return executor != nullptr ? executor->log_of(token) : "";
    }

private:
    [[nodiscard]] Executor* named(const std::string& name) const {
        const auto found = executors_.find(name);
        return found == executors_.end() ? nullptr : found->second;
    }

    const ExecutorSettings settings_;
    const EngineLink engine_;
    HttpClient client_{settings_.allowed_hosts};
    ShellExecutor shell_{settings_};
    ProgramQueue programs_{settings_, engine_};

    HttpExecutor http_{client_, settings_.callback_url};
    CommandExecutor command_{settings_, programs_};
    ReportExecutor report_{settings_, programs_, engine_};
    SlurmExecutor slurm_{settings_, engine_};
    const std::map<std::string, Executor*> executors_{
        {"http", &http_}, {"command", &command_}, {"report", &report_}, {"slurm", &slurm_}};
};

}  // namespace

std::unique_ptr<runtime::Outside> make_executors(ExecutorSettings settings, EngineLink engine) {
    return std::make_unique<Executors>(std::move(settings), std::move(engine));
}

}  // namespace sluice::jobexecutor
