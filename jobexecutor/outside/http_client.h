#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "jobexecutor/outside/curl_session.h"
#include "jobexecutor/outside/host_policy.h"
#include "runtime/outside.h"

namespace sluice::jobexecutor {

inline constexpr int max_redirects = 20;
/// A call with all its redirects ends at the latest this long after its timeout, however steadily the answer trickles.
inline constexpr std::chrono::minutes max_transfer_time(10);

/// Calls the hosts that the policy admits. Safe to use from many threads.
class HttpClient {
public:
    explicit HttpClient(const std::vector<std::string>& allowed_hosts);
    ~HttpClient();
    HttpClient(const HttpClient&) = delete;
    HttpClient& operator=(const HttpClient&) = delete;

    /// Any status is an answer. As in a browser, a 301 or 302 turns a POST into a GET. Throws Fault::Execution.
    [[nodiscard]] runtime::HttpResponse call(runtime::HttpRequest request);

private:
    [[nodiscard]] CurlSession take_session();
    void keep_session(CurlSession session);

    const HostPolicy policy_;
    std::mutex mutex_;
    std::vector<CurlSession> idle_;
};

}  // namespace sluice::jobexecutor
