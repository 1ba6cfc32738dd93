#pragma once

#include <memory>

#include "cli/client/server.h"

namespace sluice::cli {

/// Prints what `GET instances/{id}` answered: a line of progress and a line for each node. Nodes that follow each other
/// stand one below the other, and parallel branches are indented.
class StatusTree {
public:
    /// Asks the server how the run's nodes are connected.
    StatusTree(Server& server, const Arguments& arguments);

    /// As `cli::present`.
    [[nodiscard]] int present(const Json& run) const;

private:
    const Arguments& arguments_;
    std::shared_ptr<const Json> predecessors_;
};

}  // namespace sluice::cli
