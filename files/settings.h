#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace sluice::files {

struct FileSettings {
    /// Holds every run's directory.
    std::filesystem::path root;
    /// Where compute nodes mount `root`; empty if at the same path.
    std::string cluster_root;
    /// Relative to `root`. It has `{runId}` and, in its last part, `{dirId}`.
    std::string pattern = "{runId}/{dirId}";
    /// How many of a node's attempts are kept besides the current one.
    int kept_attempts = 1;
    std::uint64_t max_upload_megabytes = 1UL << 20U;
};

}  // namespace sluice::files
