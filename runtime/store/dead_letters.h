#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/store/lists/list.h"

/// Dead letters as an operator works through them: in groups that have one process, one activity and one cause.
namespace sluice::runtime::store {

/// Each member that is set narrows it.
struct DeadLetterFilter {
    Text group_id, definition_key, definition_id, instance_id;
    /// Part of the message or of the activity's id or name, in any case.
    Text text;
    Text tenant;
    /// Empty for any.
    std::vector<Id> job_ids;
};

struct DeadLetterGroup {
    /// The same for as long as process, activity and cause are.
    std::string id;
    std::string cause;
    std::int64_t jobs = 0;
    Time oldest, newest;
    /// Those of its newest dead letter. A notice or a webhook has no definition or element.
    Id job_id, definition_id;
    std::string element_id, handler;
    Text message;
};

struct DeadLetterGroups {
    /// The largest first.
    Page<DeadLetterGroup> page;
    /// In all pages.
    std::int64_t jobs = 0;
};

struct DeadLetter {
    Id id, instance_id, definition_id;
    Text business_key, message;
    Time create_time;
};

[[nodiscard]] DeadLetterGroups dead_letter_groups(Database& database, const DeadLetterFilter& filter,
                                                  std::int64_t start, std::int64_t size);
/// Newest first.
[[nodiscard]] Page<DeadLetter> dead_letters(Database& database, const DeadLetterFilter& filter, std::int64_t start,
                                            std::int64_t size);

/// What one step of a bulk repair works on: a dead letter, or a whole instance if there is no job.
struct RepairSubject {
    Id instance_id, job_id;
};
/// Oldest first, and at most `limit`.
[[nodiscard]] std::vector<RepairSubject> dead_letter_subjects(Database& database, const DeadLetterFilter& filter,
                                                              std::int64_t limit);

}  // namespace sluice::runtime::store
