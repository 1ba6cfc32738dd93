#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "jobexecutor/outside/java/bridge_link.h"
#include "runtime/delegates/bridge.h"

namespace sluice::runtime {
class Engine;
}

namespace sluice::jobexecutor {

/// This node's connections to the Java bridge. It keeps trying for as long as the bridge is away.
class BridgeClient final : public runtime::Bridge {
public:
    /// Becomes the engine's bridge, so it must outlive the engine's last command.
    BridgeClient(BridgeSettings settings, runtime::Engine& engine);
    ~BridgeClient() override;
    BridgeClient(const BridgeClient&) = delete;
    BridgeClient& operator=(const BridgeClient&) = delete;

    /// Between these two it serves the application's own requests. `close` waits for those that have begun.
    void open();
    void close();

    [[nodiscard]] std::shared_ptr<runtime::Conversation> converse() override;
    [[nodiscard]] bool has_bean(std::string_view name) const override;
    [[nodiscard]] std::string trouble() const override;

private:
    class Call;

    /// Throws Postponed.
    std::unique_ptr<BridgeLink> connect(BridgeLink::Role role);
    std::unique_ptr<BridgeLink> take_link();
    void keep_link(std::unique_ptr<BridgeLink> link);
    void staff_desk(bool keeps_trying);
    void serve(BridgeLink& desk);

    const BridgeSettings settings_;
    runtime::Engine& engine_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::unique_ptr<BridgeLink>> idle_;
    std::set<const BridgeLink*> desks_;
    std::set<std::string, std::less<>> beans_;
    std::string trouble_ = "The Java bridge has not been reached yet";
    bool stopping_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace sluice::jobexecutor
