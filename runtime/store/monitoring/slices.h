#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/state/rows.h"
#include "runtime/store/database.h"

/// Counts for a range of instance ids, from the views sluice_mark and sluice_instance.
namespace sluice::runtime::store {

/// The ids from `from` up to, but without, `to`.
struct IdRange {
    Id from, to;
};

/// Both ends belong to it.
struct Span {
    Time first = Time::min(), last = Time::max();

    [[nodiscard]] bool is_unbounded() const { return first == Time::min() && last == Time::max(); }
    [[nodiscard]] bool holds(const Span& other) const { return first <= other.first && other.last <= last; }
    [[nodiscard]] bool meets(const Span& other) const { return first <= other.last && other.first <= last; }
};

/// How many instances of a definition have a mark.
struct Tally {
    Id definition_id;
    std::string tenant, mark, activity;
    std::int64_t instances = 0;
};

/// How many instances started and ended in the minute or the hour that begins at `time`.
struct Turnover {
    std::string tenant;
    Time time;
    std::int64_t started = 0, ended = 0;
};

/// How far back turnover is known by the minute, and by the hour.
inline constexpr std::chrono::hours turnover_by_minute{1};
inline constexpr std::chrono::days turnover_by_hour{7};

struct SliceCounts {
    std::vector<Tally> tallies;
    std::vector<Turnover> turnover;
    /// Of its instances' start times, and of the end times of those that have ended. Empty if there are none.
    std::optional<Span> starts, ends;
    /// When the next task becomes overdue, which changes the counts without any command.
    Time valid_until = Time::max();
};

[[nodiscard]] SliceCounts count_slice(Database& database, const IdRange& range, Time now);

/// If the range is too large to count in a moment, the id at which its upper part of a handy size begins.
[[nodiscard]] std::optional<Id> where_to_cut(Database& database, const IdRange& range);

/// A number that changes whenever a node other than this one commits.
[[nodiscard]] std::int64_t commits_of_others(Database& database, const std::string& node);

}  // namespace sluice::runtime::store
