#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "files/folder.h"
#include "files/place.h"
#include "files/settings.h"

namespace sluice::files {

/// The layout of one run's directory. With the default pattern:
///
///     <runId>/<inputDirId>/                       uploads
///     <runId>/<outputDirId>                       a link to the newest attempt's output
///     <runId>/.attempts/<node>/<attempt>/input/   what the attempt was given
///     <runId>/.attempts/<node>/<attempt>/output/
///
/// Paths are relative to the run's directory, and any id becomes one part of a path. It takes no lock, so servers may
/// share the root.
class RunDirectory {
public:
    RunDirectory(const FileSettings& settings, const std::string& run_id);

    /// Does not exist until `create` has been called for this run.
    [[nodiscard]] const Folder& folder() const { return folder_; }
    void create();
    /// Makes the entries from the root down to `path` survive a loss of power.
    void sync(const std::string& path) const;

    /// As this machine sees it, and as compute nodes do.
    [[nodiscard]] std::string local(const std::string& path) const;
    [[nodiscard]] std::string on_cluster(const std::string& path) const;

    /// Where a node's uploaded inputs are. That may be another node's output.
    [[nodiscard]] std::string uploads(const Place& place) const;
    /// The same before any link is resolved.
    [[nodiscard]] std::string stable_input(const Place& place) const;
    /// Where the slot's attempt finds its inputs.
    [[nodiscard]] static std::string input(const Slot& slot);
    /// Where the slot's attempt writes, or for a slot with none, where the current output is.
    [[nodiscard]] std::string output(const Slot& slot) const;
    /// The path at which the current output always is.
    [[nodiscard]] std::string stable_output(const Slot& slot) const;
    /// The folder of one of the slot's attempts.
    [[nodiscard]] static std::string attempt(const Slot& slot, const std::string& name);
    /// The names of the slot's attempts on disk, oldest first.
    [[nodiscard]] std::vector<std::string> attempts(const Slot& slot) const;

    /// Creates the output directory of the place's attempt, and makes it the current one unless a later attempt has
    /// begun. Doing so again changes nothing.
    void begin_attempt(const Place& place);
    /// Deletes the slot's attempts that are neither kept nor in use.
    void prune(const Place& place) const;

private:
    [[nodiscard]] std::string directory(const std::string& name) const;
    /// Where `path` leads if it is a link to an attempt's output, and otherwise `path`.
    [[nodiscard]] std::string resolve(const std::string& path) const;
    void make_current(const Slot& slot, const std::string& name) const;

    const FileSettings& settings_;
    /// The run's directory, relative to the root, and the rest of the pattern.
    std::string path_, inner_pattern_;
    Folder folder_;
};

}  // namespace sluice::files
