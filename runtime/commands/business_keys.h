#pragma once

#include "runtime/engine/command.h"

namespace sluice::runtime {

/// Throws Fault::Conflict if another running instance of the same definition key and tenant has this one's business
/// key. Of commands that race for a key, on any nodes, one commits.
void require_unique_business_key(Command& command, const Execution& instance);

}  // namespace sluice::runtime
