#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <string>

#include "jobexecutor/outside/executor.h"
#include "jobexecutor/outside/http_client.h"

namespace sluice::jobexecutor {

/// Hands a step to a service by posting to the `url` of its config. Safe to use from many threads.
class HttpExecutor final : public Executor {
public:
    HttpExecutor(HttpClient& client, std::string callback_url)
        : client_(client), callback_url_(std::move(callback_url)) {}

    runtime::Submission execute(const runtime::Work& work) override;
    /// The service never gets this before a submission of the same work by this process: it would not know the token
    /// yet, and then start work that nobody stops.
    void cancel(const runtime::Work& work) override;

private:
    class Submitting;

    HttpClient& client_;
    const std::string callback_url_;
    std::mutex mutex_;
    std::condition_variable submitted_;
    std::multiset<std::string> submitting_;
    /// The latest, oldest first, for a submission whose thread was overtaken on its way here.
    std::deque<std::string> cancelled_;
};

}  // namespace sluice::jobexecutor
