#include "jobexecutor/outside/programs/watcher.h"

#include <chrono>

namespace sluice::jobexecutor {
namespace {

constexpr std::chrono::milliseconds pause_after_error(1000);

}  // namespace

void Watcher::add(Check check) {
    const std::lock_guard lock(mutex_);
    added_.push_back(std::move(check));
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    changed_.notify_one();
}

void Watcher::run(const std::stop_token& stop) {
    std::list<Check> checks;
    while (!stop.stop_requested()) {
        auto pause = pause_;
        checks.remove_if([&](const Check& check) {
            try {
                return check();
            } catch (const std::exception&) {
                pause = pause_after_error;
                return false;
            }
        });

        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop, [&] { return !checks.empty() || !added_.empty(); });
        changed_.wait_for(lock, stop, pause, [&] { return !added_.empty(); });
        checks.splice(checks.end(), added_);
    }
}

}  // namespace sluice::jobexecutor
