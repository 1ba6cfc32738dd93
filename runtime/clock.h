#pragma once

#include "bpmn/value/time.h"

namespace sluice::runtime {

/// The engine's only source of time, so that a test can move it.
class Clock {
public:
    virtual ~Clock() = default;
    [[nodiscard]] virtual Time now() const {
        return std::chrono::time_point_cast<Duration>(std::chrono::system_clock::now());
    }
};

}  // namespace sluice::runtime
