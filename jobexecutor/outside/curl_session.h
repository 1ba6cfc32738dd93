#pragma once

#include <curl/curl.h>

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "jobexecutor/outside/url.h"
#include "runtime/outside.h"

namespace sluice::jobexecutor {

/// A response's headers and body together, after any decompression.
inline constexpr std::size_t max_response_bytes = 64UL << 20;

/// Makes one request at a time, and keeps its connections open for the next. Uses no proxy, and connects to no
/// link-local address.
class CurlSession {
public:
    struct Answer {
        runtime::HttpResponse response;
        /// Where a redirect leads, as a whole URL; otherwise empty.
        std::string location;
    };

    /// Sends `request` to `url`, and follows no redirect. Throws Fault::Execution if no whole answer comes by
    /// `deadline`, or connecting or any silence outlasts the request's timeout.
    [[nodiscard]] Answer exchange(const Url& url, const runtime::HttpRequest& request,
                                  std::chrono::steady_clock::time_point deadline);

private:
    /// A multi handle, because only its wait can be limited by silence to less than a second.
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{curl_multi_init(), curl_multi_cleanup};
};

}  // namespace sluice::jobexecutor
