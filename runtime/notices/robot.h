#pragma once

#include <string>

#include "runtime/engine/command.h"
#include "runtime/notices/settings.h"

namespace sluice::runtime {

/// Posts a message by the protocol of DingTalk's custom robots. False if the robot is throttled. Throws FinalFailure
/// for a refusal that trying again cannot mend, and otherwise Fault::Execution. No failure shows a secret.
[[nodiscard]] bool post_to_robot(Command& command, const Robot& robot, const std::string& message);

}  // namespace sluice::runtime
