#pragma once

#include <filesystem>
#include <optional>
#include <thread>

#include "jobexecutor/outside/java/bridge_settings.h"
#include "jobexecutor/outside/programs/child.h"
#include "runtime/delegates/bridge.h"
#include "runtime/unique_fd.h"

namespace sluice::jobexecutor {

/// The standalone bridge as a child JVM, on a loopback port and with a secret of its own. It is started again if it
/// dies, and it ends with this process, however that ends.
class BridgeProcess {
public:
    /// Its output is added to `log`. Throws Fault::Execution if there is no JVM or no jar.
    BridgeProcess(BridgeSettings settings, std::filesystem::path log);
    ~BridgeProcess();
    BridgeProcess(const BridgeProcess&) = delete;
    BridgeProcess& operator=(const BridgeProcess&) = delete;

    /// How to reach it.
    [[nodiscard]] const BridgeSettings& settings() const { return settings_; }
    /// Waits for its first start. Throws Fault::Execution, with the end of its log, if that fails.
    void await(const runtime::Bridge& client);

private:
    void start();
    void watch(const std::stop_token& stop);

    BridgeSettings settings_;
    std::filesystem::path log_;
    /// The JVM stops when the pipe closes.
    UniqueFd pipe_out_, pipe_in_;
    std::optional<Child> child_;
    std::jthread watcher_;
};

}  // namespace sluice::jobexecutor
