#pragma once

#include <string>
#include <vector>

#include "files/run_directory.h"

namespace sluice::files {

inline constexpr std::string_view upload_source = "upload";

/// A file of a node's input or output.
struct Item {
    /// Under the name that the node sees.
    Entry entry;
    /// For an input: the predecessor's id, or `upload_source`.
    std::string source;
    /// Where it is, in the run's directory.
    std::string path;
};

/// What a node takes, sorted by name: its uploads, and the outputs of its predecessors that match its pattern.
/// Throws Fault::Invalid for a bad pattern, and Fault::Conflict if two files cannot be told apart.
[[nodiscard]] std::vector<Item> select_inputs(const RunDirectory& run, const Place& place);

/// Gives the place's attempt its own copy of those, unless it has one, and returns the path of that directory.
std::string stage_inputs(const RunDirectory& run, const Place& place);

}  // namespace sluice::files
