#pragma once

#include <string>
#include <utility>
#include <vector>

#include "bpmn/value/time.h"

namespace sluice::runtime {

struct HttpRequest {
    std::string method;
    std::string url;
    /// The start of `url` that the model states literally. It decides whether the host needs the operator's consent.
    std::string literal_prefix;
    std::vector<std::pair<std::string, std::string>> headers;
    std::string body;
    Duration timeout = std::chrono::seconds(5);
    bool follow_redirects = true;
};

struct HttpResponse {
    int status = 0;
    /// Such as `HTTP/1.1` and `OK`.
    std::string protocol, reason;
    /// One `Name: value` a line.
    std::string headers;
    /// UTF-8, converted from the charset that the response declares.
    std::string body;
};

/// One attempt of a long-running step.
struct Work {
    std::string executor;
    /// JSON objects: the step's `sluice:config`, and the run's parameters for this node.
    std::string config, params;
    /// The secret that a callback must present. It is also the submission's idempotency key.
    std::string token;
    std::string instance_id, node_id;
    /// Whether the outcome comes by callback. If not, the work is done when `submit` returns.
    bool calls_back = false;
};

/// The engine's way to the outside world. Calls block, come from many threads, and are made with no turn, lock or
/// connection held. A failure throws Fault::Execution with the whole cause.
class Outside {
public:
    virtual ~Outside() = default;

    /// Any status is an answer, not a failure.
    virtual HttpResponse http(const HttpRequest& request) = 0;
    /// Starts the work. It may be called again for the same token after a failure or a crash.
    virtual void submit(const Work& work) = 0;
    /// Stops work that was abandoned, if it is still running. It may never have been submitted.
    virtual void cancel(const Work& work) = 0;
};

}  // namespace sluice::runtime
