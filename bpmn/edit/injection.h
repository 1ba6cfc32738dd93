#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Rewrites a BPMN file so that one of its processes has one more activity, which runs beside the others.
namespace sluice::bpmn {

/// One process of a file that has been deployed.
struct ProcessFile {
    std::string_view content, key;
};

struct Injection {
    /// Of the new activity. If it is empty or taken, another is made up.
    std::string id;
    std::optional<std::string> name, assignee;
    /// The process whose contents make a new sub-process; empty for a user task.
    std::optional<ProcessFile> contents;
    /// The task to run beside, in a new sub-process around both. Empty for beside the whole process.
    std::string beside;
};

struct Injected {
    /// The new file, in UTF-8 and without its diagram.
    std::string content;
    std::string activity_id;
};

/// Throws Fault::Invalid if there is no place for the activity.
[[nodiscard]] Injected inject(const ProcessFile& file, const Injection& injection);

}  // namespace sluice::bpmn
