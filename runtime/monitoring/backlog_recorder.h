#pragma once

#include <thread>

#include "runtime/engine/engine.h"

namespace sluice::runtime {

/// Notes the job backlog a few times a minute, because jobs leave no history from which to derive it.
/// Must be destroyed before the engine.
class BacklogRecorder {
public:
    explicit BacklogRecorder(Engine& engine);

private:
    std::jthread thread_;
};

}  // namespace sluice::runtime
