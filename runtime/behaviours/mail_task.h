#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

/// Hands the mail to the operator's server, and completes.
void enter_mail_task(Run& run, const Execution& token);

}  // namespace sluice::runtime
