#pragma once

#include "runtime/outside.h"

namespace sluice::jobexecutor {

/// One way of doing a long-running step. Calls come from many threads, and a failure throws Fault::Execution.
class Executor {
public:
    virtual ~Executor() = default;

    /// Starts the work, and returns when it is done unless it calls back. After a failure or a crash it is called again
    /// for the same token, perhaps on another node.
    virtual runtime::Submission execute(const runtime::Work& work) = 0;
    /// Stops the work. This may come before, during or after `execute`.
    virtual void cancel(const runtime::Work& work) = 0;
    /// Where the log of that attempt will be; empty if it has none.
    [[nodiscard]] virtual std::string log_of(const std::string& /*token*/) const { return {}; }
};

}  // namespace sluice::jobexecutor
