#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Makes the request, stores the response in variables, and completes.
void enter_http_task(Run& run, const Execution& token);

}  // namespace sluice::runtime
