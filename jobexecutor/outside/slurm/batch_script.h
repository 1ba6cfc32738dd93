#pragma once

#include <filesystem>
#include <string>

#include "runtime/outside.h"

namespace sluice::jobexecutor {

/// What `sbatch` is given: the job's options, then the supervisor. `folder` is the attempt's, as compute nodes see it.
/// The `resources` of the node's parameters override those of its config, which override the `#SBATCH` lines of
/// `program` if that is a script which Sluice can read. Throws Fault::Execution for a bad resource, naming it.
[[nodiscard]] std::string batch_script(const runtime::Work& work, const std::filesystem::path& program,
                                       const std::string& folder);

}  // namespace sluice::jobexecutor
