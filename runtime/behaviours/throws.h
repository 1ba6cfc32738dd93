#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Does what a throw event or an end event does.
void throw_event(Run& run, const Execution& token);

}  // namespace sluice::runtime
