#pragma once

#include "files/place.h"
#include "files/settings.h"

namespace sluice::files {

/// Gives an attempt an empty output directory and its inputs, and fills in the work's paths. Doing so again for the
/// same token changes nothing on disk. Throws Fault::Execution, also if the attempt has been abandoned.
void prepare_attempt(runtime::Engine& engine, const FileSettings& settings, runtime::Work& work);

}  // namespace sluice::files
