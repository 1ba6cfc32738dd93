#include "runtime/monitoring/census.h"

#include <algorithm>
#include <utility>

#include "runtime/state/root.h"

namespace sluice::runtime {
namespace {

using namespace std::chrono_literals;

/// For how long a survey counts slices that have changed, and those that may have.
constexpr auto time_for_changed = 120ms;
constexpr auto time_for_others = 15ms;
/// For how long another node's change may stay unseen: under a minute for a million instances.
constexpr auto lag_for_each_slice = 40ms;

/// U+10FFFF, which is no character.
constexpr std::string_view past_all_ids = "\xF4\x8F\xBF\xBF";

}  // namespace

Census::Census(Engine& engine) : engine_(engine) { engine.add_observer(*this); }

void Census::committed(const Root& root) {
    if (!in_use_) return;
    const std::lock_guard lock(mutex_);
    const auto mark = [&](const auto& table) {
        for (const auto& change : table.changes()) {
            const Id& id = change.after->instance_id;
            if (!id.empty()) std::prev(entries_.upper_bound(id))->second.changed = true;
        }
    };
    mark(root.executions);
    mark(root.tasks);
    mark(root.jobs);
}

Survey Census::survey() {
    in_use_ = true;
    // A slice that another survey counts while this one waits for its turn is fresh enough.
    const Steady::time_point begun = Steady::now();
    const std::lock_guard turn(surveying_);
    const std::int64_t commits = store::commits_of_others(engine_.database(), engine_.node());
    if (std::exchange(commits_of_others_, commits) != commits) others_committed_ = begun;

    // False if the time runs out first.
    const auto count_until = [&](Steady::time_point deadline, bool only_changed) {
        while (const Text from = next_slice(begun, only_changed)) {
            count(*from);
            if (Steady::now() >= deadline) return !next_slice(begun, only_changed);
        }
        return true;
    };
    if (const Survey known = snapshot(); !known.slices.empty()) count(known.slices.front().range.from);
    const bool caught_up = count_until(begun + time_for_changed, true);
    count_until(Steady::now() + time_for_others, false);
    Survey survey = snapshot();
    survey.complete = survey.complete && caught_up;
    return survey;
}

Text Census::next_slice(Steady::time_point begun, bool only_changed) {
    const Time now = engine_.clock().now();
    const std::lock_guard lock(mutex_);
    const Steady::time_point outdated =
        std::min<Steady::time_point>(others_committed_, begun - std::ssize(entries_) * lag_for_each_slice);
    const auto has_changed = [&](const Entry& entry) {
        return entry.counts && (entry.changed || entry.counts->valid_until < now);
    };
    // What has never been counted can be vast, so it comes after the changes that somebody may be waiting for. In the
    // time for the others it comes first, so that no stream of changes starves it.
    const auto rank = [&](const Entry& entry) { return std::pair(only_changed && !has_changed(entry), entry.counted); };
    auto next = entries_.end();
    for (auto each = entries_.begin(); each != entries_.end(); ++each) {
        const Entry& entry = each->second;
        const bool is_due = !only_changed || !entry.counts || has_changed(entry) || entry.counted < outdated;
        if (is_due && entry.counted < begun && (next == entries_.end() || rank(entry) <= rank(next->second)))
            next = each;
    }
    return next == entries_.end() ? Text() : next->first;
}

void Census::count(const Id& from) {
    std::unique_lock lock(mutex_);
    auto entry = entries_.find(from);
    store::IdRange range = range_of(entry);
    lock.unlock();
    const Text cut = store::where_to_cut(engine_.database(), range);

    lock.lock();
    if (cut) {
        entry->second = Entry();
        entry = entries_.emplace(*cut, Entry()).first;
        range.from = *cut;
    }
    // Before the query, so that a commit which it misses leaves the mark.
    entry->second.changed = false;
    lock.unlock();
    auto counts = std::make_shared<const store::SliceCounts>(
        store::count_slice(engine_.database(), range, engine_.clock().now()));

    lock.lock();
    entry->second.counted = Steady::now();
    entry->second.counts = counts;
    if (counts->tallies.empty() && !entry->second.changed && entry != entries_.begin()) entries_.erase(entry);
}

store::IdRange Census::range_of(Entries::const_iterator entry) const {
    const auto next = std::next(entry);
    return {entry->first, next == entries_.end() ? Id(past_all_ids) : next->first};
}

Survey Census::snapshot() {
    Survey survey;
    {
        const std::lock_guard lock(mutex_);
        for (auto entry = entries_.cbegin(); entry != entries_.cend(); ++entry) {
            const auto& counts = entry->second.counts;
            if (!counts) survey.complete = false;
            if (counts && counts->starts) survey.slices.push_back({range_of(entry), counts});
        }
    }
    const auto latest_start = [](const Slice& slice) { return slice.counts->starts.value_or(store::Span()).last; };
    std::sort(survey.slices.begin(), survey.slices.end(),
              [&](const Slice& left, const Slice& right) { return latest_start(left) > latest_start(right); });
    return survey;
}

}  // namespace sluice::runtime
