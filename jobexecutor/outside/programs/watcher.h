#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace sluice::jobexecutor {

/// Repeats checks on one background thread, which starts with the first of them. Safe to use from many threads.
class Watcher {
public:
    /// Returns true when it is done. One that throws is tried again a second later.
    using Check = std::function<bool()>;

    explicit Watcher(std::chrono::milliseconds pause = std::chrono::milliseconds(50)) : pause_(pause) {}

    /// A check may add another.
    void add(Check check);

private:
    void run(const std::stop_token& stop);

    const std::chrono::milliseconds pause_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::list<Check> added_;
    /// Last, so that it has stopped before the rest goes. Checks that are not done by then are dropped.
    std::jthread thread_;
};

}  // namespace sluice::jobexecutor
