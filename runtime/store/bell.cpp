#include "runtime/store/bell.h"

#include <optional>

#include "runtime/log.h"
#include "runtime/store/postgres/connection.h"

namespace sluice::runtime::store {
namespace {

constexpr Duration tick{100};

}  // namespace

Bell::Bell(std::string url, std::function<void(bool)> on_tick)
    : url_(std::move(url)),
      on_tick_(std::move(on_tick)),
      thread_([this](const std::stop_token& stop) { listen(stop); }) {}

void Bell::listen(const std::stop_token& stop) {
    std::optional<Connection> connection;
    while (!stop.stop_requested()) {
        const auto next = std::chrono::steady_clock::now() + tick;
        try {
            if (!connection) connection.emplace(url_, Planning::Search).run_script("listen sluice");
            if (wanted_.exchange(false)) connection->run_script("notify sluice");
            on_tick_(!connection->notifications(tick).empty());
            if (away_.exchange(false)) log::info("The database is back");
        } catch (const std::exception& error) {
            if (!away_.exchange(true)) log::warn("{}", error.what());
            connection.reset();
        }
        std::this_thread::sleep_until(next);
    }
}

}  // namespace sluice::runtime::store
