#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "files/inputs.h"

namespace sluice::files {

enum class Side { Input, Output };

/// Hands a file's content, piece by piece, to the function that it is given.
using Content = std::function<void(const std::function<void(std::string_view piece)>&)>;

/// The files of one node of a run. The output is that of the attempt which was current when the place was located, so
/// a slow upload never lands in a later one. A missing file throws Fault::NotFound.
class NodeFiles {
public:
    NodeFiles(const FileSettings& settings, Place place);

    /// The input is what `select_inputs` gives.
    [[nodiscard]] std::vector<Item> list(Side side) const;
    [[nodiscard]] File open(Side side, const std::string& name) const;
    /// Readers see the old file or the whole new one, and it is on disk by the time this returns. Returns its size.
    std::uint64_t store(Side side, const std::string& name, const Content& content);
    /// Of the inputs, only an upload can be removed.
    void remove(Side side, const std::string& name) const;

    /// The log that a local application has sent for the attempt.
    [[nodiscard]] std::optional<File> open_log() const;
    std::uint64_t store_log(const Content& content);

    /// Where uploads to that side go, on this machine; for the output, its stable path.
    [[nodiscard]] std::string directory(Side side) const;

private:
    /// Empty if the node has no output now.
    [[nodiscard]] std::string folder_of(Side side) const;
    [[nodiscard]] std::string log_path() const;
    [[noreturn]] void refuse_missing(Side side, const std::string& name) const;
    std::uint64_t write(const std::string& path, const Content& content);

    Place place_;
    RunDirectory run_;
};

/// The log at a path that an executor has recorded. Links under the root, where jobs write, are not followed.
[[nodiscard]] std::optional<File> open_log(const FileSettings& settings, const std::filesystem::path& path);

}  // namespace sluice::files
