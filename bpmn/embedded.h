#pragma once

#include <map>
#include <string_view>

/// Folders of files that the build compiles into the program. Each is defined in the layer that owns the folder.
namespace sluice::embedded {

/// Content by file name.
using Files = std::map<std::string_view, std::string_view>;

Files migrations();
Files documents();
Files openapi_topics();
Files console();
Files agent();
Files executor_scripts();
Files samples();
Files approval_samples();
Files script_library();

}  // namespace sluice::embedded
