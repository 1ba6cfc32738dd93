#pragma once

#include "runtime/interpreter/run.h"

namespace sluice::runtime {

void enter_call_activity(Run& run, const Execution& token);

/// The definition that the token's call activity names. Throws Fault::Execution if there is none.
[[nodiscard]] DefinitionPtr find_called(Run& run, const Execution& token);

/// The called instance with its name and business key, but with no inputs and no token.
const Execution& open_called_instance(Run& run, const Execution& token, const Definition& definition);

/// Gives such an instance its inputs, and makes its event sub-processes wait.
void prepare_called_instance(Run& run, const Execution& token, const Execution& called);

/// Moves the token on once its called instance has ended, now or in a job.
void resume_caller(Run& run, const Execution& token);

/// Copies the outputs of a called instance that is ending. Throws Fault::Conflict if the caller is suspended.
void take_outputs(Run& run, const Execution& token, const Execution& called);

}  // namespace sluice::runtime
