#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/approvals/log.h"
#include "runtime/notices/templates.h"

/// What the running command has done that people should hear of.
namespace sluice::runtime {

struct Happening {
    /// Several events can report one happening. This says which of them stand in for each other.
    enum class Role {
        Plain,
        Handover,  ///< It explains a person's new task. One is enough for each task.
        NewTask,   ///< Needless after a handover.
        Ending,    ///< One is enough.
    };

    std::string_view event;
    Role role = Role::Plain;
    /// Never the person who acted.
    People people;
    /// Users are named by their ids.
    NoticeFields fields;
};

/// Of events that stand in for each other, the more telling comes first.
[[nodiscard]] std::vector<Happening> happenings_of(Run& run, const bpmn::Zone& zone);

/// Those of the wanted events, without the people whom an earlier one of them has told already.
[[nodiscard]] std::vector<Happening> without_repeats(std::vector<Happening> happenings,
                                                     const std::set<std::string, std::less<>>& wanted);

}  // namespace sluice::runtime
