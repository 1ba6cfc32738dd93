#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace sluice::jobexecutor {

struct BridgeSettings {
    /// Where a bridge that the operator runs listens; an empty host if there is none.
    std::string host;
    int port = 0;
    std::string secret;
    /// How long the application's code may take. Flowable gives up on a job's lock after as long.
    std::chrono::seconds timeout = std::chrono::hours(1);

    /// Whether Sluice runs a bridge itself, and what that one is given.
    bool as_child = false;
    std::vector<std::string> class_path, packages, beans;

    [[nodiscard]] bool is_attached() const { return as_child || !host.empty(); }
};

}  // namespace sluice::jobexecutor
