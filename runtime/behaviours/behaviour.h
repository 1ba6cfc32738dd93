#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// What one kind of element does. A behaviour changes the root in memory and plans what follows; it knows no SQL.
struct Behaviour {
    using Action = void (*)(Run&, const Execution&);

    /// Does the element's work. It calls `complete`, or leaves the token waiting.
    Action enter = nullptr;
    /// Ends the wait on Flowable's `trigger`; null if the element cannot be triggered.
    Action trigger = nullptr;
    /// Runs on arrival, in the commit that makes an asynchronous node's job; mostly null.
    Action prepare = nullptr;
};

[[nodiscard]] Behaviour behaviour_of(Kind kind);

/// Fails the step for good, naming what the node needs.
[[noreturn]] void cannot_run(const Node& node, std::string_view need);

}  // namespace sluice::runtime
