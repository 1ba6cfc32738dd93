#include "jobexecutor/outside/http_client.h"

#include "bpmn/error.h"
#include "bpmn/value/text.h"
#include "jobexecutor/outside/charset.h"

namespace sluice::jobexecutor {
namespace {

constexpr std::size_t max_idle_sessions = 64;

bool is_followed(int status) { return (status >= 301 && status <= 303) || status == 307 || status == 308; }

void adapt_to_redirect(runtime::HttpRequest& request, int status, bool same_origin) {
    if (status == 303 ? request.method != "HEAD" : status < 303 && request.method == "POST") {
        request.method = "GET";
        request.body.clear();
    }
    if (same_origin) return;
    // A credential may stand under any name, so only what is known to be none goes along.
    std::erase_if(request.headers, [](const auto& header) {
        const std::string name = to_lower(header.first);
        return name != "accept" && name != "content-type" && name != "idempotency-key";
    });
}

}  // namespace

HttpClient::HttpClient(const std::vector<std::string>& allowed_hosts) : policy_(allowed_hosts) {
    if (const CURLcode code = curl_global_init(CURL_GLOBAL_DEFAULT)) {
        fail(Fault::Unavailable, "Cannot start libcurl: {}", curl_easy_strerror(code));
    }
}

HttpClient::~HttpClient() {
    idle_.clear();
    curl_global_cleanup();
}

runtime::HttpResponse HttpClient::call(runtime::HttpRequest request) {
    Url url = policy_.admit(request.url, request.literal_prefix);
    request.body = from_utf8(request.body, request.charset);
    const auto deadline = std::chrono::steady_clock::now() + request.timeout + max_transfer_time;
    CurlSession session = take_session();
    for (int redirects = 0; redirects <= max_redirects; ++redirects) {
        CurlSession::Answer answer = session.exchange(url, request, deadline);
        const int status = answer.response.status;
        if (!request.follow_redirects || answer.location.empty() || !is_followed(status)) {
            keep_session(std::move(session));
            return std::move(answer.response);
        }
        Url next = policy_.admit_redirect(url, answer.location);
        adapt_to_redirect(request, status, next.origin() == url.origin());
        url = std::move(next);
    }
    fail(Fault::Execution, "{} {} failed: more than {} redirects", request.method, url.label(), max_redirects);
}

CurlSession HttpClient::take_session() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return {};
    CurlSession session = std::move(idle_.back());
    idle_.pop_back();
    return session;
}

void HttpClient::keep_session(CurlSession session) {
    const std::lock_guard lock(mutex_);
    if (idle_.size() < max_idle_sessions) idle_.push_back(std::move(session));
}

}  // namespace sluice::jobexecutor
