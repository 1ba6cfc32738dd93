#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Runs a program that the operator lists, stores its output and exit status in variables, and completes.
void enter_shell_task(Run& run, const Execution& token);

}  // namespace sluice::runtime
