#include "runtime/monitoring/backlog_recorder.h"

#include <condition_variable>
#include <mutex>

#include "runtime/log.h"
#include "runtime/store/monitoring/backlog.h"

namespace sluice::runtime {
namespace {

constexpr std::chrono::seconds interval{25};

void record_until(const std::stop_token& stop, Engine& engine) {
    std::mutex mutex;
    std::condition_variable_any stopped;
    std::unique_lock lock(mutex);
    while (!stopped.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
        try {
            if (engine.is_connected()) store::record_backlog(engine.database(), engine.clock().now());
        } catch (const Error& error) {
            log::warn("Could not note the job backlog: {}", error.what());
        }
    }
}

}  // namespace

BacklogRecorder::BacklogRecorder(Engine& engine) : thread_(record_until, std::ref(engine)) {}

}  // namespace sluice::runtime
