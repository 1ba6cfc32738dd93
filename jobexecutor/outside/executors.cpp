#include "jobexecutor/outside/executors.h"

#include "bpmn/error.h"
#include "jobexecutor/outside/caretaker.h"
#include "jobexecutor/outside/command_executor.h"
#include "jobexecutor/outside/http_client.h"
#include "jobexecutor/outside/http_executor.h"
#include "jobexecutor/outside/mailer.h"
#include "jobexecutor/outside/shell_executor.h"
#include "jobexecutor/outside/webhook_sender.h"

namespace sluice::jobexecutor {
namespace {

class Executors final : public runtime::Outside {
public:
    Executors(ExecutorSettings settings, ReportFailure report_failure)
        : settings_(std::move(settings)), report_failure_(std::move(report_failure)) {}

    runtime::HttpResponse http(const runtime::HttpRequest& request) override { return client_.call(request); }
    void mail(const runtime::Mail& mail, const std::string& key) override { send_mail(settings_.mail, mail, key); }
    runtime::ShellResult shell(const runtime::ShellCall& call) override { return shell_.run(call); }
    void announce(const runtime::Announcement& event) override { send_to_webhook(client_, settings_, event); }

    runtime::Submission submit(const runtime::Work& ordered) override {
        runtime::Work work = ordered;
        settings_.prepare(work);
        if (work.executor == "http") http_.submit(work);
        if (work.executor == "command") command_.submit(work);
        return {};
    }

    void cancel(const runtime::Work& work) override {
        if (work.executor == "http") http_.cancel(work);
        if (work.executor == "command") command_.cancel(work);
    }

private:
    const ExecutorSettings settings_;
    const ReportFailure report_failure_;
    HttpClient client_{settings_.allowed_hosts};
    HttpExecutor http_{client_, settings_.callback_url};
    CommandExecutor command_{settings_, report_failure_};
    ShellExecutor shell_{settings_};
    Caretaker caretaker_{settings_, report_failure_};
};

}  // namespace

std::unique_ptr<runtime::Outside> make_executors(ExecutorSettings settings, ReportFailure report_failure) {
    return std::make_unique<Executors>(std::move(settings), std::move(report_failure));
}

}  // namespace sluice::jobexecutor
