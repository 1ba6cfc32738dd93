#include "jobexecutor/outside/http_executor.h"

#include <algorithm>

#include "bpmn/error.h"
#include "bpmn/value/json_writer.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/step.h"

namespace sluice::jobexecutor {
namespace {

constexpr Duration default_timeout = std::chrono::seconds(30);
constexpr std::size_t remembered_cancellations = 256;
constexpr std::size_t max_quoted_characters = 16'000;

runtime::HttpRequest post(const std::string& url, std::string body, const StepConfig& config) {
    return {.method = "POST",
            .url = url,
            .literal_prefix = url,
            .headers = {{"Content-Type", "application/json"}},
            .body = std::move(body),
            .timeout = config.timeout().value_or(default_timeout),
            // The 200 of a sign-in page at the end of a redirect would pass for acceptance.
            .follow_redirects = false};
}

void deliver(HttpClient& client, const runtime::HttpRequest& request, const std::string& token) {
    const runtime::HttpResponse response = client.call(request);
    if (response.status / 100 == 2) return;
    fail(Fault::Execution, "POST {} was answered with {} {}: {}", Url(request.url).label(), response.status,
         response.reason, abbreviate(quotable(response.body, token), max_quoted_characters));
}

}  // namespace

/// Holds back the cancellation of its work while it lives.
class HttpExecutor::Submitting {
public:
    Submitting(HttpExecutor& executor, const runtime::Work& work) : executor_(executor) {
        const std::lock_guard lock(executor_.mutex_);
        const auto& cancelled = executor_.cancelled_;
        if (std::find(cancelled.begin(), cancelled.end(), work.token) != cancelled.end()) {
            fail(Fault::Execution, "The step '{}' was cancelled", work.node_id);
        }
        entry_ = executor_.submitting_.insert(work.token);
    }
    ~Submitting() {
        const std::lock_guard lock(executor_.mutex_);
        executor_.submitting_.erase(entry_);
        executor_.submitted_.notify_all();
    }
    Submitting(const Submitting&) = delete;
    Submitting& operator=(const Submitting&) = delete;

private:
    HttpExecutor& executor_;
    std::multiset<std::string>::iterator entry_;
};

runtime::Submission HttpExecutor::execute(const runtime::Work& work) {
    const Submitting submitting(*this, work);
    const StepConfig config(work);
    runtime::HttpRequest request =
        post(config.required_text("url"), submission(seen_from_cluster(work), callback_url_), config);
    request.headers.emplace_back("Idempotency-Key", work.token);
    deliver(client_, request, work.token);
    return {};
}

void HttpExecutor::cancel(const runtime::Work& work) {
    const StepConfig config(work);
    const std::optional<std::string> url = config.text("cancelUrl");
    {
        std::unique_lock lock(mutex_);
        if (cancelled_.size() == remembered_cancellations) cancelled_.pop_front();
        cancelled_.push_back(work.token);
        if (!url) return;
        submitted_.wait(lock, [&] { return !submitting_.contains(work.token); });
    }
    std::string body = JsonWriter().begin_object().field("asyncTaskId", work.token).end_object().take();
    deliver(client_, post(*url, std::move(body), config), work.token);
}

}  // namespace sluice::jobexecutor
