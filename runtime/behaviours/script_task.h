#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

void enter_script_task(Run& run, const Execution& token);

}  // namespace sluice::runtime
