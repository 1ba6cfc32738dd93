#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace sluice::runtime::store {

/// Tells the other nodes that there are jobs to claim or that the catalogue has changed. NOTIFY serialises commits, so
/// it is sent from a connection of its own, at most ten times a second. A ring may be lost: listeners also poll.
class Bell {
public:
    /// `on_tick` is called ten times a second on the bell's thread, with whether another node has rung.
    Bell(std::string url, std::function<void(bool rung)> on_tick);

    void ring() { wanted_ = true; }
    [[nodiscard]] bool is_connected() const { return !away_; }

private:
    void listen(const std::stop_token& stop);

    std::string url_;
    std::function<void(bool)> on_tick_;
    std::atomic<bool> wanted_ = false;
    std::atomic<bool> away_ = false;
    std::jthread thread_;
};

}  // namespace sluice::runtime::store
