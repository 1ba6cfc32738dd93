#include "jobexecutor/outside/executors.h"

#include "bpmn/error.h"
#include "jobexecutor/outside/command_executor.h"
#include "jobexecutor/outside/http_client.h"
#include "jobexecutor/outside/http_executor.h"

namespace sluice::jobexecutor {
namespace {

class Executors final : public runtime::Outside {
public:
    Executors(ExecutorSettings settings, ReportFailure report_failure)
        : client_(settings.allowed_hosts),
          http_(client_, settings.callback_url),
          command_(std::move(settings), std::move(report_failure)) {}

    runtime::HttpResponse http(const runtime::HttpRequest& request) override { return client_.call(request); }

    void submit(const runtime::Work& work) override {
        if (work.executor == "http") return http_.submit(work);
        if (work.executor == "command") return command_.submit(work);
        // A local application fetches its work itself.
        if (work.executor == "localApp") return;
        fail(Fault::Execution, "Expected the executor of '{}' to be http, command or localApp, found '{}'",
             work.node_id, work.executor);
    }

    void cancel(const runtime::Work& work) override {
        if (work.executor == "http") http_.cancel(work);
        if (work.executor == "command") command_.cancel(work);
    }

private:
    HttpClient client_;
    HttpExecutor http_;
    CommandExecutor command_;
};

}  // namespace

std::unique_ptr<runtime::Outside> make_executors(ExecutorSettings settings, ReportFailure report_failure) {
    return std::make_unique<Executors>(std::move(settings), std::move(report_failure));
}

}  // namespace sluice::jobexecutor
